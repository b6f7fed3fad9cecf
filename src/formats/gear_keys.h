#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/units.h"
#include "gear/gear_pair.h"

namespace heavyspot::gear {

/// One thing that can be said of a gear pair: a flag, a key of a file, a column of a table and a field of the
/// page.
struct GearKey {
  std::string name;
  std::string group;
  std::string help;
  std::string example;
  std::function<void(GearPair&, std::string_view)> set;
  std::vector<std::string> choices = {};
};

[[nodiscard]] const std::vector<GearKey>& gear_keys();

/// The key that `word` names, whatever its case and spacing, or by the usual symbol such as z1.
[[nodiscard]] std::optional<std::string> find_gear_key(std::string_view word);
/// Likewise, but throws BadInput that suggests the nearest.
[[nodiscard]] std::string gear_key(std::string_view word);

struct TypedValue {
  std::string text;
  std::string place;  ///< For messages
};
using GearValues = std::map<std::string, TypedValue>;

[[nodiscard]] GearPair pair_from(const GearValues& values);

}  // namespace heavyspot::gear
