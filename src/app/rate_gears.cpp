#include "app/rate_gears.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/parallel.h"

namespace heavyspot::gear {

Rating rate_pair(GearValues typed, const std::optional<Path>& file, std::optional<FactorMethod> only) {
  if (file) typed.merge(read_gear_file(*file));
  Rating rating = rate(pair_from(typed), only);
  require_a_factor(rating);
  return rating;
}

std::vector<Rating> rate_table(const Path& table, const GearValues& defaults,
                               std::optional<FactorMethod> only, const std::optional<std::string>& sheet) {
  std::vector<GearRow> rows = read_gear_table(table, sheet);
  std::vector<Rating> ratings(rows.size());
  parallel_for(rows.size(), [&](std::size_t i) {
    GearValues& values = rows[i].values;
    values.insert(defaults.begin(), defaults.end());
    values.insert({"name", {fmt::format("line {}", rows[i].line)}});
    at_place(fmt::format("{}:{}", table.string(), rows[i].line), [&] {
      ratings[i] = rate(pair_from(values), only);
      const auto lacks_data = [](const DynamicFactor& factor) {
        return factor.refusal.code == code::missing_key;
      };
      if (std::ranges::all_of(ratings[i].factors, lacks_data)) require_a_factor(ratings[i]);
    });
  });
  return ratings;
}

}  // namespace heavyspot::gear
