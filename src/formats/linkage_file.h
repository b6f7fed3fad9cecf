#pragma once

#include <optional>
#include <string>

#include "formats/json.h"
#include "formats/toml_file.h"
#include "linkage/design.h"
#include "linkage/learning.h"

namespace heavyspot::linkage {

struct LinkageFile {
  TomlValue source;
  Task task;
  SizeRanges sizes;   ///< As under [links] and [frame]
  SizeRanges ranges;  ///< The same, with any ranges under [design] in their place
  AnalysisOptions analysis;
  DesignOptions design;
  LearningOptions learning;

  /// Throws BadInput if a size is a range.
  [[nodiscard]] Sizes fixed_sizes() const;
  /// The file's keys with `chosen` for its sizes, and its ranges kept under [design].
  [[nodiscard]] Json document_with(const Sizes& chosen) const;
};

/// Also reads and smooths the path's points.
[[nodiscard]] LinkageFile read_linkage(const TomlValue& root);

}  // namespace heavyspot::linkage
