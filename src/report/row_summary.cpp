#include "report/row_summary.h"

#include <algorithm>
#include <functional>

namespace heavyspot {

std::vector<RowSummary> summarise(const Result& result) {
  std::vector<RowSummary> all;
  for (RowGroup& rows : group_rows(result.machine)) {
    const Index before =
        std::ranges::max(rows, {}, [&](Index i) { return std::norm(result.machine.as_found(i)); });
    const Index after =
        std::ranges::max(rows, {}, [&](Index i) { return std::norm(result.predicted[i].value); });
    all.push_back({std::move(rows), before, after});
  }
  return all;
}

std::vector<RowSummary> highest_left(const Result& result, std::vector<RowSummary> all, std::size_t most) {
  if (all.size() <= most) return all;
  const Vector scale = row_weights(result.machine);
  std::ranges::stable_sort(all, std::greater(), [&](const RowSummary& summary) {
    return scale(summary.after) * std::abs(result.predicted[summary.after].value);
  });
  all.resize(most);
  std::ranges::sort(all, {}, [](const RowSummary& summary) { return summary.rows.front(); });
  return all;
}

}  // namespace heavyspot
