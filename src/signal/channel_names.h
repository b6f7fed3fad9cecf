#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/units.h"
#include "signal/block_source.h"

namespace heavyspot {

/// A heading such as "Weg X [µm]" in its two parts. The unit is empty if there are no brackets.
struct Heading {
  std::string_view name;
  std::string_view unit;
};
[[nodiscard]] Heading split_heading(std::string_view heading);

/// The words of a name in lower case: "Time_ms" and "time (ms)" both give "time" and "ms".
[[nodiscard]] std::vector<std::string> words_of(std::string_view name);

/// The unit that a channel states or, failing that, that its name ends in, as in "x_um". For labels only.
[[nodiscard]] std::optional<Unit> likely_unit(const Channel& channel);

/// The channel with this name, with or without its unit and in any case, or with this number counted
/// from 1. Throws BadInput if there is none or more than one.
[[nodiscard]] std::size_t find_channel(const Layout& layout, std::string_view wanted);

/// Every channel's index but those in `taken`.
[[nodiscard]] std::vector<std::size_t> channels_except(const Layout& layout,
                                                       const std::vector<std::size_t>& taken);

}  // namespace heavyspot
