#include <array>

#include "formats/bytes/byte_reader.h"
#include "formats/encoding.h"
#include "formats/mat/arrays.h"

namespace heavyspot::mat {
namespace {

/// The first word of a matrix spells, in decimal digits, its byte order, a zero, its number type and its
/// class.
bool is_version_4_type(std::uint32_t code, bool is_big_endian) {
  return code / 100 == (is_big_endian ? 10 : 0) && code / 10 % 10 <= 5 && code % 10 <= 2;
}

bool opens_version_4(std::string_view top, bool is_big_endian) {
  if (top.size() < 22) return false;
  const auto word = [&](std::size_t k) {
    return number_at<std::uint32_t>(top.data() + 4 * k, is_big_endian);
  };
  return is_version_4_type(word(0), is_big_endian) && word(3) <= 1 && word(4) > 1 && word(4) <= 256 &&
         top.find('\0', 20) == 19 + word(4);
}

}  // namespace

bool is_version_4(std::string_view top) { return opens_version_4(top, false) || opens_version_4(top, true); }

Contents read_version_4(const FileBytes& file) {
  using columns::Type;
  constexpr std::array types{Type::f64, Type::f32, Type::i32, Type::i16, Type::u16, Type::u8};
  Contents contents;
  ByteReader reader{file};
  reader.is_big_endian = !opens_version_4(reader.window.view(file, 0, 512), false);
  while (reader.left() > 0) {
    const std::uint32_t code = reader.word();
    reader.require(is_version_4_type(code, reader.is_big_endian));
    const Shape shape({reader.word(), reader.word()});
    const bool is_complex = reader.word() != 0;
    const std::size_t name_bytes = reader.word();
    reader.require(name_bytes <= 256);
    const std::string_view name = reader.bytes(name_bytes);
    const Place place = Place::variable(as_utf8(name.substr(0, name.find('\0'))));
    contents.meet(place);

    columns::Extent values{reader.at, 0, types[code / 10 % 10], reader.is_big_endian};
    const double claimed = shape.elements * values.stride * (is_complex ? 2 : 1);
    require_fair_claim(claimed, file);
    const std::size_t held = std::min(static_cast<std::size_t>(claimed), reader.left());
    values.count = held / values.stride;
    reader.skip(held);
    if (is_complex || code % 10 == 2) {
      contents.pass_over(place, is_complex ? "complex" : "sparse");
    } else if (code % 10 == 1) {
      columns::StoredSamples letters(file);
      letters.append(values);
      contents.add_text(place, shape.rows, letters.values(0, longest_text));
    } else if (contents.admits(place, shape)) {
      contents.add_matrix(place, shape, file, values);
    }
  }
  return contents;
}

}  // namespace heavyspot::mat
