#include "formats/vector_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.h"
#include "formats/delimited/dialect.h"
#include "formats/vector_headings.h"
#include "formats/xlsx_file.h"
#include "formats/xlsx_recording.h"
#include "signal/channel_names.h"

namespace heavyspot {
namespace {

std::string vector_table_text(const Path& path) {
  if (!is_xlsx(path)) return read_text(path);
  const FileBytes sheet = sheet_as_text(path, 0, {}).file;
  require_at_most(sheet.size() >> 20U, most_description_bytes >> 20U, "MB of cells");
  return std::string(ByteWindow().view(sheet, 0, sheet.size()));
}

class VectorRows {
 public:
  explicit VectorRows(std::string_view text) : dialect_(delimited::find_dialect(text)) {
    for (line_ = 1; !text.empty(); ++line_) take(take_line(text));
    if (!columns_) {
      throw BadInput(code::bad_file,
                     "no row of headings names a speed and a phase: head the columns as in "
                     "\"rpm, inboard amplitude, inboard phase\"");
    }
    std::erase_if(curves, [](const VectorCurve& curve) { return curve.points.empty(); });
    if (curves.empty()) throw BadInput(code::bad_file, "no row has a speed, an amplitude and a phase");
  }

  std::vector<VectorCurve> curves;

 private:
  void take(std::string_view line) {
    const delimited::Cells row =
        delimited::split_cells(line.substr(line.starts_with("# ") ? 2 : 0), dialect_.separator);
    if (!columns_ && (heads_vectors(row) || names_.empty())) {
      (heads_vectors(row) ? names_ : above_) = row;
    } else if (!columns_ && std::ranges::none_of(row, delimited::is_number)) {
      if (units_.empty()) units_ = row;
    } else if (heads_vectors(row) && !columns_->channel) {
      throw BadInput(code::bad_file,
                     fmt::format("line {} starts another table: keep one, with columns for every "
                                 "sensor or a column that names the channel",
                                 line_));
    } else if (!line.starts_with('#')) {
      if (!columns_) columns_ = find_vector_columns(above_, names_, units_);
      if (const auto speed = number_in(row, columns_->speed); speed > 0)
        take_vectors(row, {*speed * columns_->speed_in_si});
    }
  }

  void take_vectors(const delimited::Cells& row, Speed speed) {
    if (columns_->order &&
        delimited::cell_number(replace_all(lower(delimited::cell_at(row, *columns_->order)), "x", ""),
                               dialect_.fields.back().decimal_mark) != 1)
      return;
    const std::string channel(columns_->channel ? delimited::cell_at(row, *columns_->channel) : "");
    for (const VectorColumns::Pair& pair : columns_->pairs) {
      const auto [entry, is_new] = curve_of_.emplace(std::pair(channel, pair.phase), curves.size());
      if (is_new) curves.push_back(pair.curve);
      if (is_new && !channel.empty()) curves.back().name = channel;
      if (is_new && !pair.curve.unit) curves.back().unit = find_sensor_unit(split_heading(channel).unit);
      require_at_most(curves.size(), most_channels, "channels");
      const auto amplitude = number_in(row, pair.amplitude);
      const auto phase = number_in(row, pair.phase);
      if (amplitude && *amplitude < 0)
        throw BadInput(code::bad_file,
                       fmt::format("line {} has the amplitude {}: none is negative", line_, *amplitude));
      if (amplitude && phase)
        curves[entry->second].points.push_back({speed, *amplitude, *phase * pair.degrees_a_unit});
    }
  }

  /// Analysers write a word or a dash where a vector is too small to have a phase.
  [[nodiscard]] std::optional<double> number_in(const delimited::Cells& row, std::size_t column) const {
    const auto field = std::ranges::find(dialect_.fields, column, &delimited::Field::column);
    const char mark = (field == dialect_.fields.end() ? dialect_.fields.back() : *field).decimal_mark;
    const std::string cell = replace_all(std::string(delimited::cell_at(row, column)), "°", "");
    const auto number = delimited::cell_number(cell, mark);
    if (number ? std::abs(*number) < largest_sample : cell.find_first_of("0123456789") > 1) return number;
    throw BadInput(code::bad_file, fmt::format("line {} has {} in column {}: write a plain number", line_,
                                               in_quotes(cell), column + 1));
  }

  delimited::Dialect dialect_;
  std::size_t line_ = 0;
  delimited::Cells above_;
  delimited::Cells names_;
  delimited::Cells units_;
  std::optional<VectorColumns> columns_;
  std::map<std::pair<std::string, std::size_t>, std::size_t> curve_of_;
};

}  // namespace

std::vector<VectorCurve> read_vector_table(const Path& path) {
  require_readable(path);
  return at_place(path.string(), [&] { return VectorRows(vector_table_text(path)).curves; });
}

}  // namespace heavyspot
