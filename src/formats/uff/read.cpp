#include "formats/uff/read.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.h"
#include "formats/uff/values.h"

namespace heavyspot::uff {
namespace {

struct History {
  Header header;
  columns::Column column;
};

/// The first of title, point and label that every channel has and no two share; failing that, all that they
/// have.
void name_channels(std::vector<History>& histories) {
  for (const auto field : {&Header::title, &Header::point, &Header::label}) {
    std::map<std::string, int> uses{{"", 1}};
    if (!std::ranges::all_of(histories, [&](const History& h) { return ++uses[h.header.*field] == 1; }))
      continue;
    for (auto& [header, column] : histories) column.heading.name = header.*field;
    return;
  }
  for (auto& [header, column] : histories)
    column.heading.name = trim(header.title + " " + (header.point.empty() ? header.label : header.point));
}

/// Functions that say nothing of where they were measured are taken as different channels.
void add_groups(std::vector<History> histories, FileGroups& into) {
  std::map<std::string, std::size_t> times_seen;
  std::vector<std::vector<History>> takes;
  for (History& history : histories) {
    const Header& header = history.header;
    const std::string identity = header.title + '\n' + header.point + '\n' + header.label;
    const std::size_t take = header.title.empty() && header.point.empty() ? 0 : times_seen[identity]++;
    takes.resize(std::max(takes.size(), take + 1));
    takes[take].push_back(std::move(history));
  }
  // One channel many times over is more likely many channels under one name.
  if (takes.size() > 1 && times_seen.size() == 1) {
    for (std::size_t t = 1; t < takes.size(); ++t) takes[0].push_back(std::move(takes[t][0]));
    takes.resize(1);
    for (History& history : takes[0]) history.header.title = history.header.point = history.header.label = "";
  }
  for (std::vector<History>& take : takes) {
    name_channels(take);
    std::vector<columns::Column> columns;
    columns.reserve(take.size());
    for (History& history : take) columns.push_back(std::move(history.column));
    add_group(fmt::format("record {}", into.groups.size() + 1), std::move(columns), into);
  }
}

class DatasetReader {
 public:
  explicit DatasetReader(const Utf8File& text) : file_(text.file), lines_(text.file, text.start) {}

  FileGroups read(const Progress& progress) {
    // Whatever follows a delimiter and is not one itself opens a dataset.
    for (std::size_t number = 1; const auto line = lines_.next();) {
      const std::string opening(*line);
      if (trim(opening).empty() || is_delimiter(opening) || lines_.is_cut()) continue;
      at_place(fmt::format("dataset {}", number++), [&] { read_dataset(opening); });
      progress("Reading", 1.0 * lines_.offset() / file_.size());
    }
    if (others_ > 0) {
      found_.warnings.push_back(
          {code::not_read, fmt::format("{} function{} left out for being spectra or otherwise "
                                       "not a time history",
                                       others_, others_ == 1 ? " is" : "s are")});
    }
    add_groups(std::move(histories_), found_);
    return std::move(found_);
  }

 private:
  void skip_to_delimiter() {
    for (auto line = lines_.next(); line && !is_delimiter(*line);) line = lines_.next();
  }

  /// Binary data are followed by their delimiter, at once or on the next line.
  void require_delimiter() {
    auto line = lines_.next();
    if (line && trim(*line).empty()) line = lines_.next();
    if (!line || is_delimiter(*line) || lines_.is_cut()) return;
    throw BadInput(code::bad_file,
                   "its binary data do not end where its header says, as happens when the file is "
                   "copied as text: copy or export it again");
  }

  void read_dataset(const std::string& opening) {
    const std::string kind = lower(split(trim(opening), ' ')[0]);
    const bool is_binary = kind == "58b";
    if (kind != "58" && !is_binary) return skip_to_delimiter();
    const auto header = read_header(lines_);
    if (!header) {
      found_.warnings.push_back(
          {code::file_cut_short, "the file stops within the header of a function, which is left out"});
      return;
    }
    if (is_binary) {
      keep(*header, read_binary_values(*header, opening, lines_, file_));
      require_delimiter();
    } else if (header->is_time_history) {
      require_fair_claim(13.0 * header->count, file_);
      keep(*header, read_text_values(*header, lines_, scratch_));
    } else {
      ++others_;
      skip_to_delimiter();
    }
  }

  void keep(const Header& header, columns::Column column) {
    others_ += header.is_time_history ? 0 : 1;
    if (!header.is_time_history) return;
    require_at_most(histories_.size() + 1, 16 * most_channels, "time histories");
    if (column.samples.size() < header.count) {
      const std::string name = header.title.empty() ? std::to_string(histories_.size() + 1) : header.title;
      found_.warnings.push_back(cut_short("channel " + in_quotes(name), column.samples.size(), header.count));
    }
    column.heading.unit = header.unit;
    if (header.is_even) column.rate_hz = columns::rate_of_step(header.step * header.seconds_a_unit);
    column.start_s = header.start * header.seconds_a_unit;
    histories_.push_back({header, std::move(column)});
  }

  FileBytes file_;
  FileBytes scratch_ = FileBytes::scratch();
  LineReader lines_;
  std::vector<History> histories_;
  std::size_t others_ = 0;
  FileGroups found_;
};

}  // namespace

bool is_uff(std::string_view top) {
  const std::size_t start = top.find_first_not_of("\r\n");
  top.remove_prefix(std::min(start, top.size()));
  const std::string_view first = take_line(top);
  const std::string_view kind = split(trim(take_line(top)), ' ')[0];
  // A lone column of whole numbers may also open with -1, but not in a field six wide.
  return is_delimiter(first) && (first.starts_with("    -1") || lower(kind) == "58b") && !kind.empty() &&
         kind.find_first_not_of("0123456789bB") == std::string_view::npos;
}

FileGroups read(const Utf8File& text, const Progress& progress) { return DatasetReader(text).read(progress); }

}  // namespace heavyspot::uff
