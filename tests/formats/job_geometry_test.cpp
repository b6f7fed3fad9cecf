#include "formats/job_geometry.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/refusal.h"

namespace heavyspot {
namespace {

/// A direction in degrees, from the keys of a table under these conventions.
template <class Read>
double degrees_from(const Read& read, const std::string& rotation, const std::string& keys) {
  const TomlValue file = TomlValue::parse(fmt::format("conventions = {{ weight_angles = 'against-rotation', "
                                                      "rotation = '{}', viewed_from = 'motor' }}\n{}",
                                                      rotation, keys),
                                          "job.toml");
  return wrap_degrees(degrees(read(file, read_terms(file)).value()));
}

// A point on a shaft that turns clockwise passes 45 L, then the top (+y), then 45 R.
TEST(JobGeometry, MountingsFollowTheDirectionOfRotation) {
  EXPECT_NEAR(degrees_from(read_direction, "cw", "mounted = '45 L'"), 45, 1e-9);
  EXPECT_NEAR(degrees_from(read_direction, "cw", "mounted = '45° right'"), 135, 1e-9);
  EXPECT_NEAR(degrees_from(read_direction, "ccw", "mounted = '45L'"), 135, 1e-9);
  EXPECT_NEAR(degrees_from(read_direction, "ccw", "mounted = 'top'\ninverted = true"), 270, 1e-9);
}

// The tape is 30° behind the zero mark, so when it reaches the top the mark is 30° past it.
TEST(JobGeometry, TheTapeIsUnderTheTachAtTheEdge) {
  EXPECT_NEAR(degrees_from(read_keyphase_angle, "cw", "mounted = 'top'\ntape = 30"), 120, 1e-9);
}

TEST(JobGeometry, HalfADescriptionIsRefused) {
  using testing::HasSubstr;
  EXPECT_THAT(refusal([] { return degrees_from(read_direction, "cw", "mounted = '45'"); }),
              HasSubstr("names no side"));
  EXPECT_THAT(refusal([] { return degrees_from(read_keyphase_angle, "cw", "mounted = 'top'"); }),
              HasSubstr("missing-convention"));
  EXPECT_THAT(refusal([] { return read_direction(TomlValue::parse("mounted = 'top'", "job.toml"), {}); }),
              HasSubstr("need a viewpoint"));
}

}  // namespace
}  // namespace heavyspot
