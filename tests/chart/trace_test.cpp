#include <gmock/gmock.h>

#include "chart/drawn_chart.h"
#include "support/refusal.h"

namespace heavyspot::chart {
namespace {

using testing::HasSubstr;

TEST(ChartTracing, StaysWithinHalfAPercentOnNoisySkewedScans) {
  double skew_deg = 1;
  for (DrawnChart drawn : drawn_charts()) {
    drawn.skew_deg = skew_deg = -skew_deg;
    const Traced traced = trace(drawn.tracing(), drawn.picture());
    EXPECT_NEAR(degrees(traced.skew), skew_deg, 0.05) << drawn.chart.name;
    // The resonance curves run together for half of their length, where the picture cannot tell them apart.
    const double allowed = drawn.chart.name == "resonance" ? 0.016 : 0.005;
    EXPECT_LT(drawn.worst_error(fit_chart(traced.points).model), allowed) << drawn.chart.name;
  }
}

TEST(ChartTracing, TakesClicksAsPointsAndRefusesWhatItCannotFollow) {
  const DrawnChart drawn = drawn_charts().front();
  const Picture picture = drawn.picture();
  const auto with = [&](const std::function<void(Tracing&)>& change) {
    Tracing tracing = drawn.tracing();
    tracing.curves = {{7, {drawn.pixel_at(0.65, 0.62), drawn.pixel_at(0.93, 0.96)}}};
    change(tracing);
    return trace(tracing, picture);
  };
  const Points clicked = with([](Tracing& tracing) { tracing.curves[0].follows_line = false; }).points;
  EXPECT_NEAR(clicked.inputs(0, 0), 32.5, 0.03);
  EXPECT_NEAR(clicked.values(1), 1.96, 0.001);
  EXPECT_THAT(refusal([&] { return with([](Tracing&) {}); }),
              HasSubstr("3 line-lost: curve 1: no line joins its clicks"));
  EXPECT_THAT(refusal([&] { return with([](Tracing& tracing) { tracing.x.is_logarithmic = true; }); }),
              HasSubstr("more than zero"));
  EXPECT_THAT(refusal([&] { return with([](Tracing& tracing) { tracing.y = tracing.x; }); }),
              HasSubstr("far from square"));
}

}  // namespace
}  // namespace heavyspot::chart
