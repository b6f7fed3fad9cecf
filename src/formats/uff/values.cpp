#include "formats/uff/values.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include "core/text.h"

namespace heavyspot::uff {
namespace {

using columns::Column;
using columns::Type;

/// Takes the number that starts `text`. Fields may touch, and Fortran may write its exponent with a D.
double take_number(std::string_view& text, std::size_t width) {
  double value = 0;
  const auto [stop, error] = fast_float::from_chars(text.begin(), text.end(), value);
  if (error == std::errc() &&
      (stop == text.end() || *stop == ' ' ||
       (*stop == '-' && stop[-1] != '.' && text.end() - stop > 4 && stop[2] == '.'))) {
    text = {stop, text.end()};
    return value;
  }
  std::size_t size = std::min({text.find_first_of(" \t"), width, text.size()});
  const std::size_t exponent = text.substr(0, size).find_first_of("EeDd");
  if (exponent != std::string_view::npos) size = std::min(size, text.find('-', exponent + 2));
  value = field_number(text, 0, size);
  text.remove_prefix(size);
  return value;
}

Column with_times(Column values, const columns::StoredSamples& times, const Header& header) {
  if (!header.is_even)
    values.time = std::make_shared<Column>(
        Column{.samples = times, .scale = columns::times_factor(header.seconds_a_unit)});
  return values;
}

}  // namespace

bool is_delimiter(std::string_view line) {
  return line.find('.') == std::string_view::npos && trim(line) == "-1";
}

Column read_text_values(const Header& header, LineReader& lines, const FileBytes& scratch) {
  constexpr std::size_t most_padding = 6;  // Some writers fill the last line with zeros.
  columns::Spool values(scratch);
  columns::Spool times(scratch);
  std::size_t extra = 0;
  for (auto line = lines.next(); line && !is_delimiter(*line) && !lines.is_cut(); line = lines.next()) {
    for (std::string_view rest = *line; !rest.empty();) {
      if (rest[0] == ' ' || rest[0] == '\t') {
        rest.remove_prefix(1);
        continue;
      }
      const bool is_time = !header.is_even && times.size() == values.size();
      const double number = take_number(rest, header.is_double && !is_time ? 20 : 13);
      if (values.size() < header.count) {
        (is_time ? times : values).push(number);
      } else if (number != 0 || ++extra > most_padding) {
        throw BadInput(code::bad_file,
                       fmt::format("there are more values than the {} that the header counts: "
                                   "export the file again",
                                   header.count));
      }
    }
  }
  return with_times({values.stored()}, times.stored(), header);
}

Column read_binary_values(const Header& header, std::string_view opening, LineReader& lines,
                          const FileBytes& file) {
  constexpr double ieee_754 = 2;
  if (field_number(opening, 13, 6) != ieee_754)
    throw BadInput(code::bad_file, "its numbers are in a VAX or IBM form: export the file as text");
  const bool is_big_endian = field_number(opening, 7, 6) == 2;
  const Type type = header.is_double ? Type::f64 : Type::f32;
  const std::size_t value_bytes = width_of(type) * (header.is_complex ? 2 : 1);
  // The specification keeps uneven abscissas single; many writers make them as wide as the values.
  const bool has_single_times = field_number(opening, 31, 12) == 1.0 * header.count * (4 + value_bytes);
  const Type time_type = has_single_times ? Type::f32 : type;
  const std::size_t time_bytes = header.is_even ? 0 : width_of(time_type);
  const std::size_t stride = time_bytes + value_bytes;
  require_fair_claim(1.0 * header.count * stride, file);

  const std::size_t start = lines.offset();
  const std::size_t count = std::min(header.count, (file.size() - start) / stride);
  lines.seek(std::min(start + header.count * stride, file.size()));
  columns::StoredSamples values(file);
  columns::StoredSamples times(file);
  values.append({start + time_bytes, count, type, is_big_endian, stride});
  times.append({start, count, time_type, is_big_endian, stride});
  return with_times({values}, times, header);
}

}  // namespace heavyspot::uff
