#include "formats/delimited/head.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "formats/columns/roles.h"
#include "signal/channel_names.h"

namespace heavyspot::delimited {
namespace {

constexpr std::size_t most_head_lines = 2000;

struct HeadLine {
  std::size_t number;
  std::string_view text;
  Cells cells;
};

template <class Test>
std::size_t count_fields(const Cells& row, const Dialect& dialect, const Test& test) {
  return std::ranges::count_if(dialect.fields,
                               [&](const Field& field) { return test(cell_at(row, field.column)); });
}

/// Headings such as "0, 1, 2, 3" or "time, 1, 2, 3".
bool counts_columns(const Cells& row, const Dialect& dialect) {
  for (const std::size_t from : {0, 1}) {
    const auto in_turn = [&](const Field& field) {
      return cell_at(row, field.column) == std::to_string(field.column + from);
    };
    if (dialect.fields.size() > 2 && std::all_of(dialect.fields.begin() + 1, dialect.fields.end(), in_turn))
      return true;
  }
  return false;
}

/// Whether `text` opens with three whole rows, or with nothing else until its end.
bool starts_data(std::string_view text, const Dialect& dialect) {
  for (int whole = 0; whole < 3 && !text.empty();) {
    const std::string_view line = take_line(text);
    if (whole > 0 && line.find_first_of("0123456789") == std::string_view::npos) continue;
    if (!dialect.is_whole(split_cells(line, dialect.separator))) return false;
    ++whole;
  }
  return true;
}

std::string_view bare_unit(std::string_view cell) {
  const Heading heading = split_heading(cell);
  return heading.name.empty() ? heading.unit : cell;
}

bool names_a_unit(std::string_view cell) {
  const std::string_view unit = bare_unit(cell);
  return unit != cell || unit == "-" || find_sensor_unit(unit) || find_unit(unit, Dimension::time);
}

bool is_word(std::string_view cell) { return !cell.empty() && !is_number(cell) && !cell_clock(cell); }

/// The rate in a line such as "Sample rate: 2560 Hz" or "Sampling frequency [kHz];25,6".
std::optional<double> stated_rate(const HeadLine& line, char separator) {
  const std::size_t digit = line.text.find_first_of("0123456789");
  if (digit == std::string_view::npos) return std::nullopt;
  std::string label = lower(line.text.substr(0, digit));
  std::erase_if(label, [](char c) { return c < 'a' || c > 'z'; });
  for (const std::string_view name :
       {"samplerate", "samplingrate", "samplingfrequency", "samplefrequency", "abtastrate", "fs", "rate"}) {
    if (!label.starts_with(name)) continue;
    const std::string value = split_cells(line.text.substr(digit), separator).front();
    const std::size_t end = std::min(value.find_first_not_of("0123456789.,eE+"), value.size());
    const std::string unit_text = label.substr(name.size()) + value.substr(end);
    const auto unit = find_unit(unit_text.empty() ? "Hz" : unit_text, Dimension::frequency);
    const auto with_point = cell_number(value.substr(0, end), '.');
    const auto with_comma = cell_number(value.substr(0, end), ',');
    // "5,120 Hz" and "5.120 Hz" are a thousand times apart, by country.
    const std::string_view typed = line.text.substr(digit);
    const std::size_t mark = typed.find_first_not_of("0123456789");
    const bool is_doubtful =
        mark <= 3 && std::string_view(".,' ").find(typed[mark]) != std::string_view::npos && unit &&
        unit->in_si == 1 &&
        std::min(typed.find_first_not_of("0123456789", mark + 1), typed.size()) == mark + 4;
    const double rate = with_point.value_or(with_comma.value_or(0));
    if (unit && rate > 0 && !is_doubtful) return rate * unit->in_si;
  }
  return std::nullopt;
}

/// The rate from a setting such as "Time interval:,100 uS" or "tInc = 1e-4s".
std::optional<double> rate_from_interval(std::string_view line) {
  const std::string text = lower(line);
  for (const std::string_view name :
       {"sample interval", "sampling interval", "time interval", "tinc", "delta t"}) {
    const std::size_t at = text.find(name);
    const std::size_t first = text.find_first_not_of(" \t:=,;\"", at + name.size());
    if (at == std::string::npos || first == std::string::npos) continue;
    const std::size_t end = std::min(text.find_first_not_of("0123456789.e+-", first), text.size());
    const auto step = cell_number(text.substr(first, end - first), '.');
    const std::string_view symbol =
        trim(std::string_view(text).substr(end, text.find_first_of(",;\t\"", end) - end));
    const auto unit =
        find_unit(symbol.empty() && step < columns::longest_bare_step ? "s" : symbol, Dimension::time);
    if (step > 1e-15 && unit) return 1 / (*step * unit->in_si);
  }
  return std::nullopt;
}

/// An oscilloscope's sample interval, which it puts under the heading "Increment".
std::optional<double> rate_from_increment(const Cells& names, const Cells& units) {
  const auto step = cell_number(cell_at(units, std::ranges::find(names, "Increment") - names.begin()), '.');
  return step && *step > 0 ? std::optional(1 / *step) : std::nullopt;
}

/// A title has too few words for this. The first column may go unnamed.
bool names_the_columns(const Cells& row, const Dialect& dialect) {
  const std::size_t unnamed_first = cell_at(row, dialect.fields.front().column).empty() ? 1 : 0;
  const std::size_t words = count_fields(row, dialect, is_word);
  const bool is_wide = row.size() > dialect.fields.back().column;
  return (is_wide && words > 0 && 2 * (words + unnamed_first) > dialect.fields.size()) ||
         counts_columns(row, dialect);
}

/// Takes names and units from the last rows of words above the data.
void read_headings(const std::vector<HeadLine>& lines, const Dialect& dialect, Head& head) {
  Cells& names = head.names;
  Cells& units = head.units;
  for (auto line = lines.rbegin(); line != lines.rend() && names.empty(); ++line) {
    const std::size_t words = count_fields(line->cells, dialect, is_word);
    if (units.empty() && 2 * count_fields(line->cells, dialect, names_a_unit) > words) {
      units = line->cells;
    } else if (names_the_columns(line->cells, dialect)) {
      names = line->cells;
    } else if (line == lines.rbegin() && words > 1 && words == line->cells.size() &&
               dialect.separator == ',') {
      throw BadInput(code::bad_file,
                     fmt::format("line {} has {} headings but the rows have {} columns: if commas also mark "
                                 "decimals, save with semicolons between columns",
                                 line->number, words, dialect.columns));
    }
  }
  if (names.empty()) names = units;
  for (const Field& field : dialect.fields) head.headings.push_back(heading_of(head, field.column));
  if (!head.rate_hz) head.rate_hz = rate_from_increment(names, units);
}

/// Oscilloscopes give their channels' names and units in rows of settings above the columns or, as Tektronix
/// does, in two columns to the left of each pair of time and value.
void read_scope_settings(const std::vector<HeadLine>& lines, const Dialect& dialect, Head& head) {
  const auto take = [&](const Cells& row, std::size_t label, std::size_t cell, Channel& heading) {
    const std::string_view value = cell_at(row, cell);
    if (cell_at(row, label) == "Source" && (heading.name.empty() || heading.name == "Value"))
      heading.name = value;
    if (cell_at(row, label) == "Vertical Units" && find_sensor_unit(value)) heading.unit = value;
  };
  std::string_view body = head.body;
  std::vector<Cells> first_rows;
  while (first_rows.size() < 20 && head.names.empty())
    first_rows.push_back(split_cells(take_line(body), dialect.separator));
  for (std::size_t f = 1; f < dialect.fields.size(); ++f) {
    const std::size_t column = dialect.fields[f].column;
    for (const HeadLine& line : lines) take(line.cells, 0, column, head.headings[f]);
    for (const Cells& row : first_rows) take(row, column - 4, column - 3, head.headings[f]);
  }
}

}  // namespace

Channel heading_of(const Head& head, std::size_t column) {
  const std::string_view name = cell_at(head.names, column);
  std::string_view unit = split_heading(name).unit;
  if (const std::size_t in = name.rfind(" in ");
      in != std::string_view::npos && find_sensor_unit(name.substr(in + 4)))
    unit = name.substr(in + 4);
  return {std::string(name), std::string(unit.empty() ? bare_unit(cell_at(head.units, column)) : unit)};
}

Head read_head(std::string_view text, const Dialect& dialect) {
  Head head;
  std::vector<HeadLine> lines;
  for (; !text.empty() && head.first_line <= most_head_lines; ++head.first_line) {
    const std::string_view from_here = text;
    const std::string_view line = take_line(text);
    const Cells cells = split_cells(line, dialect.separator);
    const bool is_heading = head.first_line == 1 && counts_columns(cells, dialect);
    // A whole row straight after the headings begins the data, even if a damaged one follows.
    const bool follows_words =
        !lines.empty() && count_fields(lines.back().cells, dialect, is_word) == dialect.fields.size();
    if (!is_heading && dialect.is_whole(cells) && (follows_words || starts_data(from_here, dialect))) {
      head.body = from_here;
      break;
    }
    if (line.find_first_not_of(std::string(" \t\"") + dialect.separator) == std::string_view::npos) continue;
    const std::string_view uncommented =
        line.substr(line.starts_with("# ") || line.starts_with("% ") ? 2 : 0);
    lines.push_back({head.first_line, line, split_cells(uncommented, dialect.separator)});
    if (!head.rate_hz) head.rate_hz = stated_rate(lines.back(), dialect.separator);
    if (!head.rate_hz) head.rate_hz = rate_from_interval(line);
  }
  if (head.body.empty()) {
    const auto damaged = std::ranges::find_if(lines, [&](const HeadLine& line) {
      return !dialect.is_whole(line.cells) &&
             2 * count_fields(line.cells, dialect, is_number) >= dialect.fields.size();
    });
    throw BadInput(code::bad_file,
                   damaged == lines.end()
                       ? "there are no rows of numbers near the top of the file"
                       : fmt::format("line {}: {} is not a row of {} plain numbers", damaged->number,
                                     in_quotes(damaged->text), dialect.fields.size()));
  }
  if (!lines.empty() && 2 * count_fields(lines.back().cells, dialect, is_number) > dialect.fields.size() &&
      !counts_columns(lines.back().cells, dialect)) {
    head.warnings.push_back(
        {lines_skipped,
         fmt::format("line {}, {}, is not a whole row of numbers: the data are read from line {}",
                     lines.back().number, in_quotes(lines.back().text), head.first_line)});
  }
  read_headings(lines, dialect, head);
  read_scope_settings(lines, dialect, head);
  return head;
}

}  // namespace heavyspot::delimited
