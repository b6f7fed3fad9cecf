#pragma once

#include <string>
#include <vector>

#include "formats/json.h"
#include "formats/toml_file.h"

// A page edits a description as JSON; the same reader as ever then reads it as TOML.
namespace heavyspot {

[[nodiscard]] Json json_from_toml(const TomlValue& value);

struct TomlText {
  std::string text;
  std::vector<Json> places;  ///< The keys that lead to each line's value, such as ["plane", 0, "radius"]
};

[[nodiscard]] TomlText toml_from_json(const Json& table);

/// Takes "job.toml:12, plane.radius: " off the front of a message, and returns the place of that line.
[[nodiscard]] std::optional<Json> take_place(std::string& message, const std::string& file,
                                             const std::vector<Json>& places);

}  // namespace heavyspot
