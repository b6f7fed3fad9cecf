#include "signal/broadband.h"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>

namespace heavyspot {
namespace {

/// Four seconds of one channel, in blocks of a tenth of a second.
class FormulaSource : public BlockSource {
 public:
  FormulaSource(double rate_hz, std::function<double(double)> formula)
      : layout_{{{"x"}}, rate_hz}, formula_(std::move(formula)) {}

  [[nodiscard]] const Layout& layout() const override { return layout_; }
  void rewind() override { frame_ = 0; }
  BlockPtr next() override {
    const double rate_hz = layout_.rate_hz.value();
    if (frame_ >= 4 * rate_hz) return nullptr;
    auto block = std::make_shared<Block>(1, static_cast<std::size_t>(rate_hz / 10));
    for (float& sample : block->channel(0)) sample = static_cast<float>(formula_(frame_++ / rate_hz));
    return block;
  }

 private:
  Layout layout_;
  std::function<double(double)> formula_;
  double frame_ = 0;
};

double tone(double hz, double time_s) { return std::cos(two_pi * hz * time_s); }

std::optional<double> mm_s_of(const std::string& unit, const std::function<double(double)>& formula,
                              double speed_rpm = 1500, double rate_hz = 12800) {
  FormulaSource source(rate_hz, formula);
  const auto velocity = broadband_velocity(source, 0, {parse_sensor_unit(unit)}, {1, 4, from_rpm(speed_rpm)});
  return velocity ? std::optional(1e3 * *velocity) : std::nullopt;
}

TEST(Broadband, SumsTheBandAndLeavesOutTheRest) {
  const auto signal = [](double t) {
    return 40 + 3 * tone(25, t) + 4 * tone(200, t) + 5 * tone(1, t) + 5 * tone(4000, t);
  };
  EXPECT_NEAR(mm_s_of("mm/s", signal).value(), 5 / std::sqrt(2), 0.02);
}

TEST(Broadband, IntegratesAnAccelerometerWithAnOffset) {
  const auto signal = [](double t) { return 1 + 0.1 * tone(50, t); };
  EXPECT_NEAR(mm_s_of("g", signal).value(), 1e3 * 0.1 * standard_gravity / (two_pi * 50) / std::sqrt(2),
              0.005);
}

TEST(Broadband, IntegratesAHighToneAtALowRate) {
  EXPECT_NEAR(mm_s_of(
                  "mm/s2", [](double t) { return two_pi * 600 * tone(600, t); }, 1500, 2560)
                  .value(),
              1 / std::sqrt(2), 0.02);
}

TEST(Broadband, ASlowMachineIsMeasuredFromTwoHertz) {
  const auto signal = [](double t) { return tone(5, t); };
  EXPECT_NEAR(mm_s_of("mm/s", signal, 300).value(), 1 / std::sqrt(2), 0.005);
  EXPECT_LT(mm_s_of("mm/s", signal, 1500).value(), 0.1);
}

TEST(Broadband, CountsOnlyTheSteadySpan) {
  EXPECT_NEAR(mm_s_of("mm/s", [](double t) { return (t < 0.7 ? 20 : 1) * tone(50, t); }).value(),
              1 / std::sqrt(2), 0.005);
}

TEST(Broadband, UndoesAnAcCoupling) {
  FormulaSource source(12800, [](double t) { return 25 / std::hypot(25, 10) * tone(25, t); });
  const Calibration coupled{.unit = parse_sensor_unit("m/s"), .highpass_hz = 10};
  EXPECT_NEAR(broadband_velocity(source, 0, coupled, {0, 4, from_rpm(1500)}).value(), 1 / std::sqrt(2),
              0.005);
}

TEST(Broadband, IsAbsentWhereTheRecordCannotShowIt) {
  const auto signal = [](double t) { return tone(25, t); };
  EXPECT_FALSE(mm_s_of("um", signal));
  EXPECT_FALSE(mm_s_of("mm/s", signal, 1500, 1000));
}

}  // namespace
}  // namespace heavyspot
