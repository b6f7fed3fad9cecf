#include "formats/recording_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/text.h"
#include "formats/choose_groups.h"
#include "formats/recognise.h"
#include "signal/channel_names.h"
#include "signal/excerpt.h"

namespace heavyspot {
namespace {

struct GatheredStrands : ChosenGroups {
  std::string group_key;
};

GatheredStrands open_one_file(const Path& path, RecordingOptions options, bool is_further,
                              const Progress& progress) {
  require_readable(path);
  GatheredStrands opened = at_place(path.string(), [&] {
    const FileGroups file = read_groups(path, progress);
    if (is_further && file.groups.size() == 1) options.groups.clear();
    return GatheredStrands{open_groups(file, options, progress), file.key};
  });
  append(opened.warnings, std::exchange(opened.warnings, {}), path.string());
  return opened;
}

void require_no_choice(const Path& path, const GatheredStrands& opened) {
  if (opened.choices.empty()) return;
  throw BadInput(
      code::missing_key,
      fmt::format("{0}: there are {1} recordings here, {2}: choose one with --{3} \"{4}\", or with {3} "
                  "= \"{4}\" in a job's run{5}",
                  path.string(), opened.choices.size(), list_of(opened.choices), opened.group_key,
                  opened.choices.front(),
                  std::ranges::count(opened.warnings, code::file_cut_short, &Warning::code) > 0
                      ? ". The file is cut short, which may have parted them"
                      : ""));
}

void add_further_files(const Path& path, const RecordingOptions& options, const Progress& progress,
                       GatheredStrands& all) {
  require_no_choice(path, all);
  for (Strand& strand : all.strands) strand.origin = path.stem();
  for (const Path& further : options.with) {
    GatheredStrands more = open_one_file(further,
                                         {.rate_hz = options.rate_hz,
                                          .groups = options.groups,
                                          .seconds_a_unit = options.seconds_a_unit,
                                          .memory_bytes = options.memory_bytes},
                                         true, progress);
    require_no_choice(further, more);
    append(all.warnings, more.warnings);
    for (Strand& strand : more.strands) {
      strand.origin = further.stem();
      all.strands.push_back(std::move(strand));
    }
  }
}

/// Every channel in turn. Where several groups or files meet, a name that does not tell them apart gains its
/// own.
Layout joint_names(const GatheredStrands& all) {
  std::map<std::string, int> uses;
  bool is_mixed = false;
  for (const Strand& strand : all.strands) {
    is_mixed = is_mixed || (all.choices.empty() && strand.origin != all.strands.front().origin);
    for (const Channel& channel : strand.source->layout().channels) ++uses[channel.name];
  }
  Layout joint;
  for (const Strand& strand : all.strands) {
    for (Channel channel : strand.source->layout().channels) {
      if (is_mixed &&
          (uses[channel.name] > 1 || channel.name.find_first_not_of("0123456789") == std::string::npos))
        channel.name = strand.origin + " " + channel.name;
      joint.channels.push_back(std::move(channel));
    }
  }
  return joint;
}

void name_and_pick_channels(const std::vector<std::string>& only, GatheredStrands& all) {
  const Layout joint = joint_names(all);
  std::vector<bool> is_wanted(joint.channels.size(), only.empty() || !all.choices.empty());
  for (std::size_t i = 0; all.choices.empty() && i < only.size(); ++i)
    is_wanted[find_channel(joint, only[i])] = true;
  std::size_t next = 0;
  for (Strand& strand : all.strands) {
    std::vector<PickedChannel> picked;
    for (std::size_t c = 0; c < strand.source->layout().channels.size(); ++c, ++next) {
      if (is_wanted[next]) picked.push_back({c, joint.channels[next].name});
    }
    strand.source = picked.empty() ? nullptr : pick_channels(std::move(strand.source), picked);
  }
  std::erase_if(all.strands, [](const Strand& strand) { return !strand.source; });
}

void require_rate_agrees(double rate_hz, const std::vector<Strand>& strands) {
  const auto rate_of = [](const Strand& strand) { return strand.source->layout().rate_hz.value(); };
  if (std::ranges::any_of(strands,
                          [&](const Strand& s) { return std::abs(rate_of(s) / rate_hz - 1) <= 0.02; }))
    return;
  throw BadInput(code::bad_value,
                 fmt::format("the file is sampled at {:.6g} Hz, not the {:.6g} Hz given: leave the rate out",
                             rate_of(strands.front()), rate_hz));
}

GatheredStrands gather_strands(const Path& path, RecordingOptions options, const Progress& progress) {
  options.memory_bytes /= 1 + options.with.size();
  GatheredStrands all = open_one_file(path, options, false, progress);
  if (!options.with.empty()) add_further_files(path, options, progress, all);
  at_place(path.string(), [&] {
    if (options.rate_hz) require_rate_agrees(*options.rate_hz, all.strands);
    name_and_pick_channels(options.only, all);
  });
  return all;
}

/// One source from several, over the time that they share.
std::unique_ptr<BlockSource> joined(std::vector<Strand> strands, const RecordingOptions& options,
                                    Warnings& warnings) {
  if (options.only.empty() && options.with.empty()) {
    if (const auto names = drop_brief_strands(strands); !names.empty())
      warnings.push_back({code::not_read, list_of(names) + " left out for being far shorter than the rest"});
  }
  if (const auto note = misfit_of(strands)) warnings.push_back({code::channels_cut, *note});
  std::size_t channels = 0;
  for (const Strand& strand : strands) channels += strand.source->layout().channels.size();
  require_at_most(channels, most_channels, "channels");
  return strands.size() == 1 ? std::move(strands.front().source) : align(std::move(strands));
}

/// Cut to the window asked for, with every sample checked and the frames counted.
std::unique_ptr<BlockSource> finished(std::unique_ptr<BlockSource> source, bool is_aligned, const Path& path,
                                      const RecordingOptions& options, const Progress& progress) {
  if (options.from_s || options.to_s) {
    source = at_place(path.string(), [&] {
      return between_times(std::move(source), options.from_s.value_or(0), options.to_s.value_or(HUGE_VAL));
    });
  }
  if (is_aligned || options.from_s || options.to_s)
    source = at_place(path.string(),
                      [&] { return counted(std::move(source), options.memory_bytes / 4, progress); });
  return refusing_unusable(std::move(source), largest_sample, path.string(), options.from_s.value_or(0));
}

}  // namespace

OpenRecording open_recording(const Path& path, const RecordingOptions& options, const Progress& progress) {
  GatheredStrands all = gather_strands(path, options, progress);
  require_no_choice(path, all);
  Warnings warnings;
  const bool is_aligned = all.strands.size() > 1;
  // Of several strands, the latest to start sets the first frame.
  const double start_s = std::ranges::max_element(all.strands, {}, &Strand::start_s)->start_s.value_or(0);
  auto source = at_place(path.string(), [&] { return joined(std::move(all.strands), options, warnings); });
  append(all.warnings, warnings, path.string());
  return {finished(std::move(source), is_aligned, path, options, progress), std::move(all.warnings),
          start_s + options.from_s.value_or(0)};
}

OpenRecording open_timed_recording(const Path& path, const RecordingOptions& options,
                                   const Progress& progress) {
  OpenRecording opened = open_recording(path, options, progress);
  if (opened.source->layout().rate_hz) return opened;
  throw BadInput(
      code::missing_key,
      fmt::format("{}: no column gives time in a known unit. Name one with --time-column or "
                  "--interval-column and its unit with --time-unit ms, or give the sample rate: --rate "
                  "\"2560 Hz\". In a job these are time_column, interval_column, time_unit and rate",
                  path.string()));
}

RecordingContents list_recording(const Path& path, const RecordingOptions& options,
                                 const Progress& progress) {
  GatheredStrands all = gather_strands(path, options, progress);
  RecordingContents contents{{}, all.choices, all.group_key, all.warnings};
  RecordingOptions shared = options;
  shared.memory_bytes /= all.strands.size();
  for (Strand& strand : all.strands)
    contents.parts.push_back(
        {strand.origin, finished(std::move(strand.source), false, path, shared, progress)});
  return contents;
}

}  // namespace heavyspot
