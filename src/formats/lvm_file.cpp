#include "formats/lvm_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/text.h"
#include "formats/bytes/line_reader.h"
#include "formats/delimited/cells.h"
#include "formats/delimited/ragged_table.h"

namespace heavyspot {
namespace {

using delimited::Cells;
using delimited::RaggedColumn;

constexpr std::string_view lvm_signature = "LabVIEW Measurement";

/// Text fields write a separator or a line end as a backslash and two hexadecimal digits.
std::string without_lvm_escapes(std::string_view field) {
  std::string text(field);
  for (const std::string_view escape : {"\\09", "\\0A", "\\0D"}) text = replace_all(text, escape, " ");
  return replace_all(replace_all(text, "\\2C", ","), "\\5C", "\\");
}

/// The tags of a segment's header. Each has a cell above every column of data.
struct LvmHeader {
  std::map<std::string, Cells> tags;

  [[nodiscard]] std::string_view text(const std::string& tag, std::size_t cell) const {
    const auto row = tags.find(tag);
    return row == tags.end() ? std::string_view() : delimited::cell_at(row->second, cell);
  }
  [[nodiscard]] std::optional<double> number(const std::string& tag, std::size_t cell) const {
    const std::string_view typed = text(tag, cell);
    return delimited::cell_number(typed, typed.find(',') == std::string_view::npos ? '.' : ',');
  }
};

/// Segments of the same channels that follow on from one another.
struct LvmRecord {
  std::string name;
  std::vector<std::string> headings;
  delimited::RaggedTable table;
  std::size_t lead = 0;  ///< The first column that is a channel
  double step_s = 0;
  struct Start {
    double x0 = 0;
    std::optional<double> clock_s;
    std::size_t samples_before = 0;
  } latest;  ///< Of the segment being read
};

class LvmReader {
 public:
  explicit LvmReader(const Utf8File& text) : lines_(text.file, text.start), size_(text.file.size()) {}

  FileGroups read(const Progress& progress) {
    while (const auto line = lines_.next()) {
      take(*line);
      if (lines_.count() % 4096 == 0) progress("Reading", 1.0 * lines_.offset() / size_);
    }
    if (current_) check_length(records_[*current_]);
    for (LvmRecord& record : records_) add_group(record.name, record.table.columns(), found_);
    return std::move(found_);
  }

 private:
  void take(std::string_view line) {
    if (line.starts_with("***Start_Special***")) is_special_ = true;
    if (is_special_) {
      is_special_ = !line.starts_with("***End_Special***");
      return;
    }
    const char first = line.empty() ? separator_ : line[0];
    const bool is_tagged = first == '*' || ((first | 0x20) >= 'a' && (first | 0x20) <= 'z');
    if (is_tagged) return take_tag(line);
    if (!current_) return;
    if (lines_.is_cut() && lacks_cells(line)) {
      found_.warnings.push_back(
          {code::file_cut_short,
           fmt::format("the file stops within line {}, which is left out", lines_.count())});
      return;
    }
    records_[*current_].table.add_row(line, lines_.count());
    separators_before_ = lines_.offset() + 65536 < size_ ? 0 : std::ranges::count(line, separator_);
  }

  void check_length(LvmRecord& last) {
    const std::size_t held = last.table.size_of(last.lead) - last.latest.samples_before;
    if (stated_samples_ > held && stated_samples_ < 1e15)
      found_.warnings.push_back(
          cut_short("the last segment", held, static_cast<std::size_t>(stated_samples_)));
  }

  /// Whether channels with one X0 and different times of day were sampled together, only their maker knows.
  void check_starts(const std::vector<RaggedColumn>& wanted, const RaggedColumn& lead, double step_s) {
    const auto clock_of = [&](const RaggedColumn& column) {
      return delimited::cell_clock(header_.text("Time", column.cell));
    };
    for (const RaggedColumn& column : wanted) {
      if (column.is_time || column.start_s != lead.start_s || !clock_of(column) || !clock_of(lead)) continue;
      const double apart_s = std::abs(*clock_of(column) - *clock_of(lead));
      if (apart_s <= 1.5 * step_s) continue;
      return found_.warnings.push_back(
          {code::channels_cut,
           fmt::format("{} and {} are stamped {:.4g} s apart, but are lined up by X0. Phase between them "
                       "means nothing unless they started together",
                       in_quotes(column.heading.name), in_quotes(lead.heading.name), apart_s)});
    }
  }

  [[nodiscard]] bool lacks_cells(std::string_view line) const {
    return !trim(line).empty() && (std::ranges::count(line, separator_) < separators_before_ ||
                                   std::string_view("+-eE").find(line.back()) != std::string_view::npos);
  }

  void take_tag(std::string_view line) {
    if (line.starts_with("Separator") && line.size() > 9) separator_ = line[9];
    Cells cells = delimited::split_cells(line, separator_);
    const std::string tag = cells[0];
    if (tag == "X_Value") return start_segment(cells);
    if (line.starts_with("Decimal_Separator,,"))
      throw BadInput(code::bad_file, "commas part its columns and also mark decimals: save it with tabs");
    if (tag == "Channels") {
      header_ = {};
      current_.reset();
    }
    const std::vector<std::string> kept{"Y_Unit_Label", "X_Dimension", "X0", "Delta_X", "Time", "Samples"};
    if (std::ranges::count(kept, tag) > 0) {
      header_.tags[tag] = std::move(cells);
    } else if (current_ && cells.size() > 1 && delimited::is_number(cells[1]) && !tag.ends_with("Version")) {
      records_[*current_].table.add_row(line, lines_.count());  // A row whose time is damaged
    }
  }

  std::vector<RaggedColumn> columns_under(const Cells& names) {
    std::vector<RaggedColumn> wanted;
    std::size_t time = 0;
    for (std::size_t c = 0; c < names.size(); ++c) {
      const std::string_view dimension = header_.text("X_Dimension", c);
      if (names[c] == "X_Value") {
        time = wanted.size();
        wanted.push_back({c, {names[c]}, true});
      } else if (!dimension.empty() && dimension != "Time") {
        if (found_.warnings.size() < 8) {
          found_.warnings.push_back(
              {code::not_read, fmt::format("{} is against {}, not time, and is left out", in_quotes(names[c]),
                                           in_quotes(dimension))});
        }
      } else if (names[c] != "Comment" && (!names[c].empty() || !dimension.empty())) {
        wanted.push_back(
            {c,
             {without_lvm_escapes(names[c]), without_lvm_escapes(header_.text("Y_Unit_Label", c))},
             false,
             time,
             columns::rate_of_step(header_.number("Delta_X", c).value_or(0)),
             header_.number("X0", c)});
      }
    }
    return wanted;
  }

  /// A continuous acquisition shows in X0 or in the time of day. Delta_X is often rounded to a microsecond.
  static bool follows_on(const LvmRecord& record, const LvmRecord::Start& next) {
    const double samples = next.samples_before - record.latest.samples_before;
    const auto is_due = [&](double later_s) {
      return std::abs(later_s - samples * record.step_s) < 0.9 * record.step_s + 5e-7 * samples;
    };
    return is_due(next.x0 - record.latest.x0) ||
           (next.clock_s && record.latest.clock_s &&
            is_due(std::remainder(*next.clock_s - *record.latest.clock_s, 86400)));
  }

  void start_segment(const Cells& names) {
    ++segments_;
    current_.reset();
    std::vector<RaggedColumn> wanted = columns_under(names);
    const std::size_t lead = std::ranges::find(wanted, false, &RaggedColumn::is_time) - wanted.begin();
    if (lead == wanted.size()) return;
    const std::size_t cell = wanted[lead].cell;
    const double step_s = header_.number("Delta_X", cell).value_or(0);
    stated_samples_ = header_.number("Samples", cell).value_or(0);
    if (segments_ == 1) check_starts(wanted, wanted[lead], step_s);
    LvmRecord::Start start{wanted[lead].start_s.value_or(0),
                           delimited::cell_clock(header_.text("Time", cell))};
    const auto earlier = std::find_if(records_.rbegin(), records_.rend(), [&](const LvmRecord& r) {
      return r.headings == names && r.lead == lead;
    });
    if (earlier != records_.rend() && earlier->step_s == step_s) {
      start.samples_before = earlier->table.size_of(lead);
      if (follows_on(*earlier, start)) return continue_record(*earlier, start);
      start.samples_before = 0;
    }
    if (!records_.empty()) static_cast<void>(records_.back().table.columns());  // Empties its buffers.
    columns_so_far_ += wanted.size();
    require_at_most(columns_so_far_, 16 * most_channels, "columns in segments that do not follow on");
    current_ = records_.size();
    records_.push_back({fmt::format("segment {}", segments_), names,
                        delimited::RaggedTable(scratch_, std::move(wanted), separator_, {}), lead, step_s,
                        start});
  }

  void continue_record(LvmRecord& record, const LvmRecord::Start& start) {
    if (start.x0 == record.latest.x0 && start.clock_s && record.latest.clock_s)
      record.table.time_shift += std::remainder(*start.clock_s - *record.latest.clock_s, 86400);
    record.latest = start;
    record.table.add_row({}, 0);
    current_ = &record - records_.data();
  }

  LineReader lines_;
  std::size_t size_;
  FileBytes scratch_ = FileBytes::scratch();
  char separator_ = '\t';
  bool is_special_ = false;
  std::ptrdiff_t separators_before_ = 0;
  LvmHeader header_;
  std::size_t segments_ = 0;
  double stated_samples_ = 0;  ///< Of the latest segment
  std::size_t columns_so_far_ = 0;
  std::vector<LvmRecord> records_;
  std::optional<std::size_t> current_;
  FileGroups found_;
};

}  // namespace

bool is_lvm(std::string_view top) { return trim(top).starts_with(lvm_signature); }

FileGroups read_lvm(const Utf8File& text, const Progress& progress) { return LvmReader(text).read(progress); }

}  // namespace heavyspot
