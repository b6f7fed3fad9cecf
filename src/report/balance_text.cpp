#include <fmt/core.h>

#include "report/balance_report.h"
#include "report/text_table.h"

namespace heavyspot {

std::string balance_text(const Job& job, const Result& result) {
  const Conventions& terms = job.conventions;
  const auto weight = [&](Phasor value) {
    const Polar polar = to_weight(value, terms.weight_angles);
    return fmt::format("{} at {}", show(polar.size, terms.mass_unit), show_angle(polar.angle_deg));
  };
  std::string text;
  for (std::size_t p = 0; p < job.planes.size(); ++p) {
    const Phasor ideal = result.corrections[p].ideal;
    text += fmt::format(
        "Plane {}: add {}, {} rotation from the mark\n  or remove {}\n", job.planes[p].name, weight(ideal),
        terms.weight_angles == WeightAngles::with_rotation ? "with" : "against", weight(-ideal));
  }
  TextRows table{{"Sensor", "As found", "Predicted"}};
  for (std::size_t i = 0; i < result.predicted.size(); ++i) {
    const Row& row = result.machine.rows[i];
    table.push_back({row.name, row.scale.show(std::abs(result.machine.as_found(i))),
                     row.scale.show(std::abs(result.predicted[i].value))});
  }
  return text + "\n" + text_table(table);
}

}  // namespace heavyspot
