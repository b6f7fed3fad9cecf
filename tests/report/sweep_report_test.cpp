#include <gmock/gmock.h>

#include "balance/balance.h"
#include "report/balance_report.h"
#include "support/random_machine.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

/// Two probes through one resonance at 3000 rpm, and the unbalance of its mode.
Sensitivity swept_machine() {
  Sensitivity machine{.as_found = ComplexVector(481), .influence = ComplexMatrix(481, 1)};
  for (Index i = 0; i < 480; ++i) {
    const double ratio = (i % 240 + 1) / 120.0;
    machine.rows.push_back(
        {.name = i < 240 ? "x" : "y", .speed = from_rpm(3000 * ratio), .scale{parse_sensor_unit("um")}});
    machine.influence(i) = 1e-2 * ratio * ratio / Phasor(1 - ratio * ratio, 0.04 * ratio);
  }
  machine.rows.push_back({.kind = Row::Kind::mode_unbalance,
                          .name = "mode 1",
                          .scale{parse_unit("g mm", Dimension::unbalance)},
                          .importance = 0});
  machine.influence(480) = 0.05;
  machine.as_found = -2e-3 * machine.influence;
  machine.shared_errors = {ComplexMatrix::Zero(481, 2)};
  machine.shared_errors[0].col(1) = 0.01 * machine.influence;
  return machine;
}

TEST(SweepReport, EachSensorIsSummedUpByItsPeak) {
  const Sensitivity machine = swept_machine();
  Job job{.planes{{.name = "A", .radius = Length{0.05}}}, .solve{.objective = Objective::min_max}};
  job.nameplate = {.mass = Mass{10}, .speed = from_rpm(6000)};
  job.verdict = {.grade = 2.5e-3, .modal = true};
  const Result result = answer(job, {machine});
  EXPECT_NEAR(result.corrections[0].radius95, 1.96 * 0.01 * 2e-3, 8e-6);

  const std::string text = balance_text(job, result);
  EXPECT_THAT(text, testing::AllOf(HasSubstr("500 um pk at 3000 rpm"), HasSubstr("100 g mm at 180°"),
                                   HasSubstr("ISO 21940-12")));
  EXPECT_LT(std::ranges::count(text, '\n'), 30);
  const Json json = balance_json(job, result);
  ASSERT_EQ(json["predictions"].size(), 3);
  EXPECT_EQ(json["predictions"][0]["speeds"], 240);
  EXPECT_NEAR(json["verdict"]["criteria"][1]["last_run"]["value"], 100, 1e-6);
  const Figure figure = balance_figure(job, result);
  ASSERT_EQ(figure.panels.size(), 4);
  EXPECT_EQ(figure.panels[1].series[0].points.size(), 240);
}

}  // namespace
}  // namespace heavyspot
