#include "formats/mat/arrays.h"

#include <fmt/core.h>
#include <unicode/unistr.h>

#include <algorithm>

#include "core/text.h"

namespace heavyspot::mat {

Place Place::field(const std::string& field_name, std::size_t index, std::size_t count) const {
  const std::string scope = count == 1 ? path : fmt::format("{}({})", path, index + 1);
  Place inner{scope + "." + field_name, field_name, scopes};
  inner.scopes.push_back(scope);
  return inner;
}

Place Place::element(std::size_t index) const {
  const std::string own = fmt::format("{}{{{}}}", path, index + 1);
  Place inner{own, own, scopes};
  inner.scopes.push_back(path);
  return inner;
}

Shape::Shape(const std::vector<std::size_t>& sides) {
  std::vector<std::size_t> longer;
  for (const std::size_t side : sides) {
    elements *= side;
    if (side != 1) longer.push_back(side);
  }
  if (sides.size() == 2) longer = sides;
  is_matrix = longer.size() <= 2;
  longer.resize(2, 1);
  rows = longer[0];
  columns = longer[1];
}

void Contents::meet(const Place& place) {
  require_at_most(++values, 100'000, "variables, fields and cells");
  if (place.scopes.size() > 16 || place.path.size() > 256) {
    throw BadInput(code::too_large,
                   fmt::format("{} lies over 16 levels or 256 letters deep: save the samples "
                               "as variables of their own",
                               in_quotes(place.path)));
  }
}

void Contents::pass_over(const Place& place, std::string_view kind) {
  unread.push_back(fmt::format("{} ({})", in_quotes(place.path), kind));
}

bool Contents::admits(const Place& place, const Shape& shape) {
  if (shape.elements == 0) return false;
  if (shape.is_matrix && shape.channels() <= most_channels + 1) return true;
  pass_over(place, shape.is_matrix ? fmt::format("over {} channels", most_channels) : "over two dimensions");
  return false;
}

void Contents::add_matrix(const Place& place, const Shape& shape, const FileBytes& file,
                          const columns::Extent& whole) {
  const bool is_by_rows = shape.rows < shape.columns;
  // Of columns that were saved one after another, a cut one shortens the rest if over half of it is there.
  const std::size_t whole_columns = whole.count / shape.rows;
  const std::size_t rest = whole.count % shape.rows;
  const bool keeps_cut_one = rest > 0 && (whole_columns == 0 || 2 * rest > shape.rows);
  const std::size_t kept = is_by_rows ? shape.rows : whole_columns + (keeps_cut_one ? 1 : 0);
  const std::size_t length = is_by_rows ? whole_columns : keeps_cut_one ? rest : shape.rows;
  if (length < shape.length()) warnings.push_back(cut_short(in_quotes(place.path), length, shape.length()));
  if (kept < shape.channels()) {
    warnings.push_back({code::file_cut_short, fmt::format("{} has only {} of its {} columns",
                                                          in_quotes(place.path), kept, shape.columns)});
  }
  Array& array = arrays.emplace_back(Array{place});
  for (std::size_t c = 0; c < kept; ++c) {
    array.columns.emplace_back(file).append({whole.offset + c * (is_by_rows ? 1 : shape.rows) * whole.stride,
                                             length, whole.type, whole.is_big_endian,
                                             whole.stride * (is_by_rows ? shape.rows : 1)});
  }
}

void Contents::add_text(const Place& place, std::size_t rows, const std::vector<double>& units) {
  Array& array = arrays.emplace_back(Array{place});
  for (std::size_t row = 0; row < std::min(rows, units.size()); ++row) {
    icu::UnicodeString letters;
    for (std::size_t k = row; k < units.size(); k += rows) {
      if (units[k] > 0 && units[k] <= 0xFFFF) letters.append(static_cast<char16_t>(units[k]));
    }
    std::string text;
    array.texts.emplace_back(trim(letters.toUTF8String(text)));
  }
}

}  // namespace heavyspot::mat
