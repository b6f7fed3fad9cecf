#include "core/conventions.h"

#include "support/phasor_matchers.h"

namespace heavyspot {
namespace {

TEST(Phase, LagJustShortOfATurnIsASmallLead) {
  EXPECT_THAT(from_meter(1, 359, Sense::lag), IsNearPhasor(from_meter(1, 1, Sense::lead), 1e-14));
}

TEST(Phase, ASignalThatLagsAQuarterTurnPeaksAQuarterTurnAfterTheEdge) {
  EXPECT_NEAR((from_meter(3, 90, Sense::lag) * std::polar(1.0, pi / 2)).real(), 3, 1e-14);
}

TEST(Phase, IsNeverShownAsAWholeTurn) {
  EXPECT_EQ(show_angle(359.7), "0°");
  EXPECT_EQ(to_meter({1, 1e-17}, Sense::lag).angle_deg, 0);
}

TEST(Amplitude, EveryUnitAndDetectorPairMeansTheSameSine) {
  const std::vector<std::pair<const char*, double>> units{{"um", 1e-6},   {"mm", 1e-3},    {"mil", 25.4e-6},
                                                          {"mm/s", 1e-3}, {"in/s", .0254}, {"g", 9.80665},
                                                          {"m/s2", 1},    {"N", 1},        {"V", 1}};
  const std::vector<std::pair<const char*, double>> detectors{{"pk", 1}, {"p-p", 2}, {"RMS", std::sqrt(0.5)}};
  for (const auto& [unit, size] : units) {
    for (const auto& [detector, shown] : detectors) {
      const Scale scale{parse_sensor_unit(unit), parse_detector(detector)};
      EXPECT_THAT(from_meter(shown, 0, Sense::lag, scale), IsNearPhasor(size, 1e-12 * size));
      EXPECT_NEAR(to_meter(size, Sense::lag, scale).size, shown, 1e-12);
    }
  }
  EXPECT_EQ((Scale{parse_sensor_unit("mil"), Detector::peak_to_peak}.show(25.4e-6)), "2.00 mil pp");
}

TEST(Weight, ARemovalIsAWeightOpposite) {
  EXPECT_THAT(from_weight(-2, 30, WeightAngles::with_rotation),
              IsNearPhasor(from_weight(2, 150, WeightAngles::against_rotation), 1e-14));
}

}  // namespace
}  // namespace heavyspot
