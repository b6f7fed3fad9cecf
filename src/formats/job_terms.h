#pragma once

#include <optional>
#include <string>
#include <vector>

#include "balance/geometry.h"
#include "balance/run.h"
#include "formats/toml_file.h"

namespace heavyspot {

/// A file's [conventions] table. A term is absent until the file states it, as nothing may be guessed.
struct Terms {
  std::optional<WeightAngles> weight_angles;
  std::optional<Sense> phase;
  std::optional<Detector> detector;
  std::optional<View> view;
};

[[nodiscard]] Terms read_terms(const TomlValue& file);

/// Throws `missing-convention`, naming `needed_by`, if the term was not stated.
[[nodiscard]] WeightAngles require_weight_angles(const Terms& terms, const TomlValue& needed_by);
[[nodiscard]] Sense require_phase(const Terms& terms, const TomlValue& needed_by);

/// "170 @ 112", or "170" alone. A unit after the amplitude replaces the scale's.
[[nodiscard]] Reading read_vibration(const TomlValue& typed, const Scale& scale, const Terms& terms);

/// As `read_vibration`, where the phase cannot be left out.
[[nodiscard]] Phasor read_vibration_vector(const TomlValue& typed, const Scale& scale, const Terms& terms);

/// A table's `unit` and `amplitude`.
[[nodiscard]] Scale read_scale(const TomlValue& table, const Terms& terms);

/// The tables of a list such as [[plane]], refusing none at all and more than `most`.
[[nodiscard]] std::vector<TomlValue> read_tables(const TomlValue& file, const std::string& key,
                                                 std::size_t most);

/// The `name` of each table, refusing one that is empty or used twice.
[[nodiscard]] std::vector<std::string> read_names(const std::vector<TomlValue>& tables);

template <class Named>
[[nodiscard]] std::vector<std::string> names_of(const std::vector<Named>& things) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const Named& thing : things) names.push_back(thing.name);
  return names;
}

/// For a table keyed by name: the value under each of `names`, if it has one.
[[nodiscard]] std::vector<std::optional<TomlValue>> by_name(const TomlValue& table,
                                                            const std::vector<std::string>& names);

}  // namespace heavyspot
