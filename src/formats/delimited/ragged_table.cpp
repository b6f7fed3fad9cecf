#include "formats/delimited/ragged_table.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "formats/delimited/cells.h"

namespace heavyspot::delimited {

RaggedTable::RaggedTable(const FileBytes& scratch, std::vector<RaggedColumn> columns, char separator,
                         std::optional<char> decimal_mark)
    : columns_(std::move(columns)),
      spools_(columns_.size(), columns::Spool(scratch)),
      has_paused_(columns_.size()),
      separator_(separator),
      takes_either_mark_(!decimal_mark),
      decimal_mark_(decimal_mark.value_or('.')) {
  require_at_most(columns_.size(), 2 * most_channels, "columns");
}

double RaggedTable::number_in(std::string_view cell, std::size_t column, std::size_t line_number) {
  double value = 0;
  const auto [stop, error] = fast_float::from_chars_advanced(
      cell.begin(), cell.end(), value, fast_float::parse_options(fast_float::general, decimal_mark_));
  if (error == std::errc() && stop == cell.end()) return value;
  if (takes_either_mark_) decimal_mark_ = cell.find(',') < cell.find('.') ? ',' : '.';
  const auto other = cell_number(split_cells(cell, separator_)[0], decimal_mark_);
  if (other) return *other;
  throw BadInput(code::bad_file,
                 fmt::format("line {} has {} in column {}, where a number belongs: correct that line",
                             line_number, in_quotes(cell), in_quotes(columns_[column].heading.name)));
}

void RaggedTable::add_row(std::string_view line, std::size_t line_number) {
  const bool is_empty =
      std::ranges::all_of(line, [&](char c) { return c == separator_ || c == ' ' || c == '"'; });
  if (is_empty) return has_paused_.assign(columns_.size(), false);
  std::size_t cells_taken = 0;
  for (std::size_t c = 0; c < columns_.size(); ++c) {
    const RaggedColumn& column = columns_[c];
    std::string_view cell;
    for (; cells_taken <= column.cell; ++cells_taken) {
      cell = line.substr(0, line.find(separator_));
      line.remove_prefix(std::min(cell.size() + 1, line.size()));
    }
    if (cell.find_first_not_of(" \"") == std::string_view::npos) {
      has_paused_[c] = !column.is_time;
      continue;
    }
    const std::size_t times = column.time ? size_of(*column.time) : 0;
    if (times > 0 ? times != size_of(c) + 1 : has_paused_[c]) {
      throw BadInput(
          code::bad_file,
          fmt::format("column {} or its time has an empty cell at or just above line {}: fill it, or "
                      "delete the rows from there on",
                      in_quotes(column.heading.name), line_number));
    }
    spools_[c].push(number_in(cell, c, line_number) + (column.is_time ? time_shift : 0));
  }
}

std::vector<columns::Column> RaggedTable::columns() {
  std::vector<std::shared_ptr<const columns::Column>> times(columns_.size());
  std::vector<columns::Column> channels;
  for (std::size_t c = 0; c < columns_.size(); ++c) {
    const RaggedColumn& own = columns_[c];
    columns::Column column{spools_[c].stored(), own.heading, own.rate_hz, own.start_s};
    if (own.time && size_of(*own.time) >= size_of(c)) column.time = times[*own.time];
    if (size_of(c) == 0) continue;
    if (own.is_time) {
      times[c] = std::make_shared<columns::Column>(std::move(column));
    } else {
      channels.push_back(std::move(column));
    }
  }
  return channels;
}

}  // namespace heavyspot::delimited
