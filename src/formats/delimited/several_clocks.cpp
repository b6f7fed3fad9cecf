#include "formats/delimited/several_clocks.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/columns/roles.h"
#include "formats/delimited/ragged_table.h"

namespace heavyspot::delimited {
namespace {

/// The columns named for time that have a column of numbers, and not of time, after them.
std::vector<std::size_t> leading_clocks(const Dialect& dialect, const Head& head) {
  std::string_view body = head.body;
  const Cells row = split_cells(take_line(body), dialect.separator);
  const auto is_time = [&](std::size_t column) {
    Channel heading = heading_of(head, column);
    heading.name.erase(
        std::remove_if(heading.name.begin(), heading.name.end(), [](char c) { return c >= '0' && c <= '9'; }),
        heading.name.end());
    return columns::is_named_time(heading);
  };
  std::vector<std::size_t> clocks;
  for (std::size_t c = 0; c + 1 < std::min(row.size(), 2 * most_channels); ++c) {
    if (is_number(row[c]) && is_number(row[c + 1]) && is_time(c) && !is_time(c + 1)) clocks.push_back(c);
  }
  return clocks;
}

bool holds_a_channel(const Head& head, const Cells& first_row, std::size_t column) {
  return is_number(first_row[column]) && !columns::is_named_time(heading_of(head, column));
}

}  // namespace

bool has_several_clocks(const Dialect& dialect, const Head& head) {
  const std::vector<std::size_t> clocks = leading_clocks(dialect, head);
  if (clocks.size() < 2) return false;
  // A sensor called "T2" wanders; a clock climbs, and one that merely repeats the first adds nothing.
  std::string_view body = head.body;
  std::vector<double> last(clocks.size(), -HUGE_VAL);
  bool differs = false;
  for (int line = 0; line < 100 && !body.empty(); ++line) {
    const Cells row = split_cells(take_line(body), dialect.separator);
    for (std::size_t k = 0; k < clocks.size(); ++k) {
      const auto time = cell_number(cell_at(row, clocks[k]), dialect.fields[0].decimal_mark);
      if (time && *time <= std::exchange(last[k], *time)) return false;
      differs = differs || last[k] != last[0];
    }
  }
  return differs;
}

std::vector<Strand> read_with_several_clocks(const Dialect& dialect, const Head& head, const FileBytes& file,
                                             std::size_t start, const Opening& opening) {
  const std::vector<std::size_t> clocks = leading_clocks(dialect, head);
  std::string_view body = head.body;
  const Cells first_row = split_cells(take_line(body), dialect.separator);
  std::vector<RaggedColumn> wanted;
  std::size_t clock = 0;
  for (std::size_t c = clocks[0]; c < first_row.size(); ++c) {
    if (std::ranges::count(clocks, c) > 0) {
      clock = wanted.size();
      wanted.push_back({c, heading_of(head, c), true});
    } else if (holds_a_channel(head, first_row, c)) {
      wanted.push_back({c, heading_of(head, c), false, clock});
    }
  }
  RaggedTable table(FileBytes::scratch(), wanted, dialect.separator, dialect.fields[0].decimal_mark);
  LineReader lines(file, start);
  while (const auto line = lines.next()) {
    table.add_row(*line, head.first_line + lines.count() - 1);
    if (lines.count() % 4096 == 0) opening.progress("Reading", 1.0 * lines.offset() / file.size());
  }
  std::vector<columns::Column> found = table.columns();
  for (columns::Column& column : found) {
    const auto time = std::make_shared<columns::Column>(*column.time);
    const columns::Roles roles = columns::find_roles(
        {{.heading = time->heading, .first = time->samples.values(0, 100), .is_stated_time = true}},
        {.time_column = "", .seconds_a_unit = opening.options.seconds_a_unit});
    time->scale = columns::times_factor(roles.seconds_a_unit);
    column.time = time;
  }
  FileGroups groups;
  add_group({}, std::move(found), groups);
  return groups.groups.at(0).open(opening);
}

}  // namespace heavyspot::delimited
