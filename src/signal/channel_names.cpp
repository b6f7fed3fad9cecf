#include "signal/channel_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "core/errors.h"
#include "core/text.h"

namespace heavyspot {

Heading split_heading(std::string_view heading) {
  heading = trim(heading);
  for (const std::string_view brackets : {"[]", "()"}) {
    const std::size_t open = heading.rfind(brackets[0]);
    if (open == std::string_view::npos || !heading.ends_with(brackets[1])) continue;
    return {trim(heading.substr(0, open)), trim(heading.substr(open + 1, heading.size() - open - 2))};
  }
  return {heading, {}};
}

std::vector<std::string> words_of(std::string_view name) {
  std::string spaced = lower(name);
  std::ranges::replace_if(
      spaced, [](char c) { return std::string_view("_-/.,:[]()").find(c) != std::string_view::npos; }, ' ');
  std::vector<std::string> words;
  for (const std::string_view word : split(spaced, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

std::optional<Unit> likely_unit(const Channel& channel) {
  if (!channel.unit.empty()) return find_sensor_unit(channel.unit);
  const std::string& name = channel.name;
  for (std::size_t at = name.find_first_of("_ "); at != std::string::npos;
       at = name.find_first_of("_ ", at + 1)) {
    const std::string ending = name.substr(at + 1);
    // These more often mean inboard, north, middle and vertical.
    if (ending == "in" || ending == "n" || ending == "m" || ending == "v") continue;
    if (const auto unit = find_sensor_unit(ending)) return unit;
  }
  return std::nullopt;
}

std::size_t find_channel(const Layout& layout, std::string_view wanted) {
  const std::vector<std::function<bool(const Channel&)>> tests{
      [&](const Channel& c) { return c.name == wanted; },
      [&](const Channel& c) { return words_of(c.name) == words_of(wanted); },
      [&](const Channel& c) { return words_of(split_heading(c.name).name) == words_of(wanted); },
      [&](const Channel& c) { return words_of(c.name + ' ' + c.unit) == words_of(wanted); }};
  for (const auto& matches : tests) {
    const auto found = std::ranges::count_if(layout.channels, matches);
    if (found == 1) return std::ranges::find_if(layout.channels, matches) - layout.channels.begin();
    if (found > 1) {
      throw BadInput(code::bad_value,
                     fmt::format("{} channels are called {}: give the number of the one you mean, as "
                                 "'heavyspot inspect' shows it",
                                 found, in_quotes(wanted)));
    }
  }
  std::vector<std::string> names;
  for (const Channel& channel : layout.channels) {
    names.push_back(channel.name);
    if (wanted == std::to_string(names.size())) return names.size() - 1;
  }
  throw BadInput(code::bad_value, fmt::format("there is no channel {}: use {}, or a number from 1 to {}",
                                              in_quotes(wanted), list_of(names, "or"), names.size()));
}

std::vector<std::size_t> channels_except(const Layout& layout, const std::vector<std::size_t>& taken) {
  std::vector<std::size_t> rest;
  for (std::size_t i = 0; i < layout.channels.size(); ++i) {
    if (std::ranges::find(taken, i) == taken.end()) rest.push_back(i);
  }
  return rest;
}

}  // namespace heavyspot
