#include "balance/prediction.h"

#include <map>
#include <tuple>

#include "balance/solve/row_errors.h"
#include "balance/solve/solve.h"

namespace heavyspot {

std::vector<Prediction> predict(const Sensitivity& machine, const ComplexVector& weights) {
  const ComplexVector values = rows_of(machine).at(weights);
  const ComplexVector mix = with_as_found(weights);
  std::vector<Prediction> predicted;
  predicted.reserve(values.size());
  for (Index i = 0; i < values.size(); ++i)
    predicted.push_back({values(i), radius95(full_covariance(machine, i, mix))});
  return predicted;
}

std::vector<RowGroup> group_rows(const Sensitivity& machine) {
  std::map<std::tuple<Row::Kind, std::string_view, std::string_view>, std::size_t> places;
  std::vector<RowGroup> groups;
  for (Index i = 0; i < std::ssize(machine.rows); ++i) {
    const Row& row = machine.rows[i];
    const auto [place, is_new] = places.try_emplace({row.kind, row.name, row.condition}, groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(i);
  }
  return groups;
}

}  // namespace heavyspot
