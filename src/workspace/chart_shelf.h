#pragma once

#include <mutex>

#include "workspace/workspace.h"

namespace heavyspot {

/// The work on design charts: charts/N/chart.json with the files that it names. Each folder stands alone, so
/// the command line reads it where it is.
class ChartShelf {
 public:
  explicit ChartShelf(const Path& workspace) : root_(workspace / "charts") {}

  /// Throws if there is no such chart.
  [[nodiscard]] Path file_of(Id chart) const;
  /// Each one's `id`, `title` and whether it `is_deleted`, newest first.
  [[nodiscard]] Json contents() const;
  /// Its `revision` counts the saves.
  [[nodiscard]] Json document(Id chart) const;

  Id add(const Json& document);
  /// Returns the new revision. Throws `edit_conflict` if `revision` is no longer the latest.
  std::int64_t save(Id chart, std::int64_t revision, const Json& document);

 private:
  Path root_;
  std::mutex mutex_;
};

}  // namespace heavyspot
