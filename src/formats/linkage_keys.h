#pragma once

#include <functional>
#include <optional>

#include "formats/toml_file.h"
#include "linkage/design.h"
#include "linkage/learning.h"

// The optional tables of a linkage file.
namespace heavyspot::linkage {

/// A table that may be left out, as may each of its keys.
class Section {
 public:
  Section(const TomlValue& parent, std::string_view name) : table_(parent.find(name)) {}

  [[nodiscard]] std::optional<TomlValue> find(std::string_view key) const {
    return table_ ? table_->find(key) : std::nullopt;
  }
  /// Leaves `into` alone if the key is absent.
  template <class T, class Convert>
  void read(std::string_view key, T& into, const Convert& convert) const {
    if (const auto value = find(key)) into = std::invoke(convert, *value);
  }

 private:
  std::optional<TomlValue> table_;
};

using NumberReader = std::function<double(const TomlValue&)>;

/// Reads a quantity that must lie between two others.
[[nodiscard]] NumberReader quantity(Dimension dimension, const char* least, const char* most);
[[nodiscard]] double link_length(const TomlValue& value);
[[nodiscard]] double coordinate(const TomlValue& value);

template <class Enum>
[[nodiscard]] auto word(const std::vector<std::string>& names) {
  return [&names](const TomlValue& value) { return value.choice<Enum>(names); };
}

[[nodiscard]] Loads read_loads(const TomlValue& root);
[[nodiscard]] AnalysisOptions read_analysis_options(const TomlValue& root);
[[nodiscard]] DesignOptions read_design_options(const TomlValue& root);
[[nodiscard]] LearningOptions read_learning_options(const TomlValue& root);

}  // namespace heavyspot::linkage
