#include "formats/delimited/read.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "formats/delimited/body.h"
#include "formats/delimited/row_reader.h"
#include "formats/delimited/several_clocks.h"

namespace heavyspot::delimited {
namespace {

constexpr std::size_t top_bytes = 2U << 20U;

/// The start of the first line that begins after `offset`.
std::size_t line_after(const FileBytes& file, std::size_t offset) {
  LineReader lines(file, offset);
  lines.next();
  return std::min(lines.offset(), file.size());
}

/// A few lines from each of many places, which is all of a short file.
std::string spread_lines(const Utf8File& text) {
  constexpr std::size_t places = 64;
  std::string sample;
  LineReader lines(text.file, text.start);
  for (std::size_t place = 0; place < places; ++place) {
    if (const std::size_t due = place * text.file.size() / places; due > lines.offset()) {
      lines.seek(due);
      lines.next();
    }
    for (int k = 0; k < 8 && lines.offset() < text.file.size(); ++k) sample.append(*lines.next()) += '\n';
  }
  return sample;
}

/// A table's body, cut between lines into parts of one size.
class TextParts {
 public:
  TextParts(Form form, const FileBytes& file, std::size_t start, std::size_t part_bytes)
      : form_(std::move(form)), file_(file), edges_{start} {
    const std::size_t parts = (file.size() - start) / part_bytes + 1;
    for (std::size_t k = 1; k <= parts; ++k)
      edges_.push_back(line_after(file, start + k * (file.size() - start) / parts));
  }

  [[nodiscard]] std::size_t size() const { return edges_.size() - 1; }

  TableRows read(std::size_t part) {
    ByteWindow window;
    Body body = read_body(form_, lines_of(part, window));
    if (body.is_damaged && !damage) judge_damage();
    return std::move(body.rows);
  }

  std::optional<Warnings> damage;

 private:
  std::string_view lines_of(std::size_t part, ByteWindow& window) const {
    return window.view(file_, edges_[part], edges_[part + 1] - edges_[part]);
  }

  /// A damaged line is an error if data follow it. Damaged lines at the very end, as a cut-off save leaves,
  /// are dropped with a warning. Parts do not know their line numbers, so the body is gone through again.
  void judge_damage() {
    RowReader reader(form_.dialect, form_.head, {});
    std::vector<double> values(form_.dialect.fields.size());
    ByteWindow window;
    for (std::size_t part = 0; part < size(); ++part) {
      reader.continue_with(lines_of(part, window));
      while (reader.next(values)) {
        if (reader.damage())
          throw BadInput(code::bad_file, *reader.damage() + ": correct or delete that line");
      }
    }
    damage.emplace();
    if (const std::size_t lines = reader.damaged_lines(); lines > 0) {
      damage->push_back(
          {lines_skipped, fmt::format("{}: the last {} left out", *reader.damage(),
                                      lines == 1 ? "line is" : std::to_string(lines) + " lines are")});
    }
  }

  Form form_;
  FileBytes file_;
  std::vector<std::size_t> edges_;
};

/// The values of each field in the first whole rows of `lines`.
std::vector<std::vector<double>> first_values(const Dialect& dialect, std::string_view lines) {
  std::vector<std::vector<double>> values(dialect.fields.size());
  for (int line = 0; line < 100 && !lines.empty(); ++line) {
    const Cells row = split_cells(take_line(lines), dialect.separator);
    if (!dialect.is_whole(row)) continue;
    for (std::size_t f = 0; f < values.size(); ++f) values[f].push_back(*dialect.fields[f].value_in(row));
  }
  return values;
}

columns::Roles roles_in(const Form& form, const FileBytes& file, std::size_t start,
                        const RecordingOptions& options) {
  const Dialect& dialect = form.dialect;
  const std::size_t tail =
      line_after(file, file.size() - std::min(file.size() - start, 200 * dialect.columns));
  const auto first = first_values(dialect, form.head.body);
  const auto last = first_values(dialect, ByteWindow().view(file, tail, file.size()));
  std::vector<Channel> headings;
  for (std::size_t column = 0; column < dialect.columns; ++column)
    headings.push_back(heading_of(form.head, column));
  const auto stated = columns::stated_time_column(headings, options);
  if (stated && std::ranges::count(dialect.fields, *stated, &Field::column) == 0)
    throw BadInput(code::bad_value,
                   fmt::format("column {} holds no numbers: name another as time", *stated + 1));
  std::vector<columns::ColumnEnds> ends;
  for (const Field& field : dialect.fields) {
    const std::size_t f = ends.size();
    ends.push_back({form.head.headings[f], first[f], last[f], field.is_clock, false, field.column == stated});
  }
  return find_roles(ends, options);
}

Layout layout_of(const Form& form) {
  Layout layout{.rate_hz = form.head.rate_hz};
  for (const std::size_t field : form.roles.channels) {
    Channel& channel = layout.channels.emplace_back(form.head.headings[field]);
    if (channel.name.empty()) channel.name = std::to_string(layout.channels.size());
  }
  if (layout.channels.empty()) throw BadInput(code::bad_file, std::string(columns::only_time_problem));
  return layout;
}

/// A heading over nothing may be a sensor that was never recorded.
Warnings empty_columns_in(const Dialect& dialect, const Head& head) {
  const std::vector<std::string> expected{"",        "comment", "comments", "note",  "notes",    "remark",
                                          "remarks", "marker",  "event",    "start", "increment"};
  std::vector<std::string> names;
  for (std::size_t column = 0; column < head.names.size(); ++column) {
    const bool is_empty = column >= dialect.columns || std::ranges::count(dialect.empty_columns, column) > 0;
    const bool is_setting = head.names[column].find('=') != std::string::npos;
    if (is_empty && !is_setting && std::ranges::count(expected, lower(head.names[column])) == 0)
      names.push_back(head.names[column]);
  }
  if (names.empty()) return {};
  return {{code::not_read, list_of(names) + " left out for having no number in most rows"}};
}

Stamps stamps_of(const Form& form, const RecordingOptions& options) {
  if (!form.roles.time) return Stamps::none;
  if (options.interval_column) return Stamps::intervals;
  return form.dialect.fields[*form.roles.time].is_clock ? Stamps::times_of_day : Stamps::times;
}

std::vector<Strand> read_table(const Utf8File& text, const Opening& opening) {
  ByteWindow window;
  const std::string_view top =
      window.view(text.file, text.start, line_after(text.file, top_bytes) - text.start);
  Form form{find_dialect(spread_lines(text))};
  form.head = read_head(top, form.dialect);
  const std::size_t start = text.start + top.size() - form.head.body.size();
  append(opening.warnings, form.head.warnings);
  if (!opening.options.time_column && !opening.options.interval_column &&
      has_several_clocks(form.dialect, form.head))
    return read_with_several_clocks(form.dialect, form.head, text.file, start, opening);
  append(opening.warnings, empty_columns_in(form.dialect, form.head));

  form.roles = roles_in(form, text.file, start, opening.options);
  form.head.body = {};
  for (Field& field : form.dialect.fields) field.largest = HUGE_VAL;  // Phones count nanoseconds since 1970.
  for (const std::size_t channel : form.roles.channels) form.dialect.fields[channel].largest = largest_sample;

  const auto parts =
      std::make_shared<TextParts>(form, text.file, start, opening.options.memory_bytes / 4 + 64);
  std::vector<Strand> strands;
  strands.push_back(strand_of({layout_of(form), stamps_of(form, opening.options), parts->size(),
                               [parts](std::size_t part) { return parts->read(part); }},
                              opening));
  if (parts->damage) append(opening.warnings, *parts->damage);
  if (strands[0].source->layout().frames == 0) {
    throw BadInput(code::bad_file, opening.warnings.empty()
                                       ? "its only numbers are in comments: export it again"
                                       : opening.warnings.back().message);
  }
  return strands;
}

}  // namespace

FileGroup group_of(const Utf8File& text) {
  return {.open = [text](const Opening& opening) { return read_table(text, opening); }};
}

}  // namespace heavyspot::delimited
