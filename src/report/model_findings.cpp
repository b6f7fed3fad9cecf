#include "report/model_findings.h"

#include <fmt/core.h>

#include "balance/model_based/geometry_words.h"
#include "core/text.h"
#include "report/text_table.h"
#include "report/wording.h"

namespace heavyspot {

std::string unbalances_text(const Job& job, const std::vector<model_based::FoundUnbalance>& found) {
  const bool has_radii = found.front().radius95.has_value();
  TextRows table{{"", "Unbalance", "Eccentricity", "Azimuth"}};
  if (has_radii) table[0].emplace_back("Give or take");
  for (const auto& [name, position, amount, mass, radius95] : found) {
    const Polar polar = to_weight(amount, job.conventions.weight_angles);
    table.push_back({name, significant(1e6 * polar.size) + " g mm",
                     significant(1e6 * polar.size / mass.si) + " um", show_angle(polar.angle_deg)});
    if (radius95) table.back().push_back(significant(1e6 * *radius95, 2) + " g mm");
  }
  return fmt::format("Unbalance as found, {}:\n{}", sense_words(job.conventions), text_table(table));
}

Json unbalances_json(const Job& job, const std::vector<model_based::FoundUnbalance>& found) {
  Json all = Json::array();
  for (const auto& [name, position, amount, mass, radius95] : found) {
    const Polar polar = to_weight(amount, job.conventions.weight_angles);
    all.push_back({{"name", name},
                   {"position_mm", 1e3 * position.si},
                   {"unbalance_g_mm", 1e6 * polar.size},
                   {"eccentricity_um", 1e6 * polar.size / mass.si},
                   {"azimuth_deg", polar.angle_deg},
                   {"radius95_g_mm", radius95 ? Json(1e6 * *radius95) : Json()}});
  }
  return all;
}

std::string trusted_geometry_text(const Job& job) {
  std::string text =
      "Check these at the machine. An error in them can fit perfectly and still turn or scale the weights:\n";
  for (const std::string& line : model_based::geometry_in_words(job)) text += "  " + line + "\n";
  return text + "Then fit the weights, come up to speed with care, and add that check run to the job.\n";
}

}  // namespace heavyspot
