#include "formats/choose_groups.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/text.h"

namespace heavyspot {
namespace {

/// The variables wanted of each group; none for the whole of it.
using WantedGroups = std::map<std::size_t, std::vector<std::string>>;

WantedGroups groups_named(const FileGroups& file, const std::vector<std::string>& names) {
  std::vector<std::string> known;
  known.reserve(file.groups.size());
  for (const FileGroup& group : file.groups) known.push_back(group.name);
  WantedGroups wanted;
  const auto add_first = [&](const auto& matches, const std::vector<std::string>& variables) {
    for (std::size_t g = 0; g < known.size(); ++g) {
      if (!matches(g)) continue;
      wanted[g].insert(wanted[g].end(), variables.begin(), variables.end());
      return true;
    }
    return false;
  };
  for (const std::string& name : names) {
    if (add_first([&](std::size_t g) { return known[g] == name; }, {}) ||
        add_first([&](std::size_t g) { return std::ranges::count(file.groups[g].variables, name) > 0; },
                  {name}) ||
        add_first([&](std::size_t g) { return lower(known[g]) == lower(name); }, {}) ||
        add_first([&](std::size_t g) { return std::to_string(g + 1) == name; }, {})) {
      continue;
    }
    std::string message = known == std::vector<std::string>{""}
                              ? fmt::format("there is one recording here, so leave out {}", in_quotes(name))
                              : fmt::format("there is no {} {} with samples: {}", file.key, in_quotes(name),
                                            suggest(name, known));
    for (const Warning& warning : file.warnings) message += ". Note that " + warning.message;
    throw BadInput(code::bad_value, message);
  }
  return wanted;
}

/// Passes over the short tables of settings that lie beside many a recording.
WantedGroups likely_groups(const FileGroups& file, Warnings& warnings) {
  constexpr std::size_t few = 16;
  const std::size_t longest = std::ranges::max(file.groups, {}, &FileGroup::frames).frames;
  WantedGroups wanted;
  std::vector<std::string> passed;
  for (std::size_t g = 0; g < file.groups.size(); ++g) {
    const FileGroup& group = file.groups[g];
    if (group.frames < few && group.frames < longest) continue;
    if (group.is_timed || 50 * group.frames >= longest) {
      wanted[g];
    } else {
      passed.push_back(group.name);
    }
  }
  if (!passed.empty()) {
    warnings.push_back({code::not_read, fmt::format("{} left out for being short; --{} chooses any",
                                                    list_of(passed), file.key)});
  }
  return wanted;
}

/// Groups make one recording if they last equally long and no channel's name comes twice.
bool are_one_recording(const std::vector<Strand>& strands) {
  std::map<std::string, double> durations;
  std::map<std::string, std::string> group_of_channel;
  double slack = 0;
  for (const Strand& strand : strands) {
    const Layout& layout = strand.source->layout();
    if (!strand.has_own_rate && layout.channels.size() > 1) return false;
    for (const Channel& channel : layout.channels) {
      if (group_of_channel.emplace(channel.name, strand.origin).first->second != strand.origin) return false;
    }
    durations[strand.origin] = std::max(durations[strand.origin], strand.duration());
    slack = std::max(slack, 1 / layout.rate_hz.value_or(HUGE_VAL));
  }
  const auto [least, most] =
      std::ranges::minmax_element(durations, {}, [](const auto& d) { return d.second; });
  return most->second <= 1.02 * least->second + slack;
}

[[noreturn]] void refuse_for_want_of_samples(const FileGroups& file) {
  std::string message = "there are no samples here that can be read";
  for (const Warning& warning : file.warnings) message += ": " + warning.message;
  throw BadInput(code::bad_file, message + (file.warnings.empty() ? ": export the recording again" : ""));
}

}  // namespace

ChosenGroups open_groups(const FileGroups& file, const RecordingOptions& options, const Progress& progress) {
  if (file.groups.empty()) refuse_for_want_of_samples(file);
  ChosenGroups chosen{.warnings = file.warnings};
  const WantedGroups wanted =
      options.groups.empty() ? likely_groups(file, chosen.warnings) : groups_named(file, options.groups);
  RecordingOptions shared = options;
  shared.memory_bytes /= wanted.size();
  for (const auto& [index, variables] : wanted) {
    const FileGroup& group = file.groups[index];
    const std::string place = file.groups.size() > 1 ? file.key + " " + in_quotes(group.name) : "";
    Warnings warnings;
    const Opening opening{shared, progress, warnings, variables};
    for (Strand& strand :
         place.empty() ? group.open(opening) : at_place(place, [&] { return group.open(opening); })) {
      strand.origin = group.name;
      chosen.strands.push_back(std::move(strand));
    }
    append(chosen.warnings, warnings, place);
    chosen.choices.push_back(group.name);
  }
  if (wanted.size() == 1 || !options.groups.empty() || are_one_recording(chosen.strands))
    chosen.choices.clear();
  return chosen;
}

}  // namespace heavyspot
