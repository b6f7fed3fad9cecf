#include <fmt/core.h>
#include <zlib.h>

#include <array>
#include <memory>

#include "formats/bytes/byte_reader.h"
#include "formats/encoding.h"
#include "formats/mat/arrays.h"

namespace heavyspot::mat {
namespace {

using columns::Type;

constexpr std::uint32_t matrix_element = 14;
constexpr std::uint32_t compressed_element = 15;
constexpr std::uint32_t utf8_element = 16;

enum class Class : std::uint8_t { cell = 1, structure, object, text, sparse, function = 16, opaque };

struct Element {
  std::uint32_t type = 0;
  std::size_t start = 0;
  std::size_t bytes = 0;  ///< Fewer than claimed if the file is cut short
  std::size_t claimed = 0;
};

/// Passes over the next element. One of up to four bytes packs its size and its data into its tag.
Element take_element(ByteReader& reader) {
  const std::uint32_t first = reader.word();
  if (const std::size_t bytes = first >> 16U; bytes > 0) {
    reader.require(bytes <= 4);
    reader.skip(4);
    return {first & 0xFFFFU, reader.at - 4, bytes, bytes};
  }
  const std::size_t claimed = reader.word();
  const Element element{first, reader.at, std::min(claimed, reader.left()), claimed};
  reader.skip(std::min(first == compressed_element ? claimed : (claimed + 7) / 8 * 8, reader.left()));
  return element;
}

columns::Extent extent_of(const Element& element, const ByteReader& reader) {
  constexpr std::optional<Type> none;
  constexpr std::array<std::optional<Type>, 19> types{
      none, Type::i8, Type::u8,  Type::i16, Type::u16, Type::i32, Type::u32, Type::f32, none,     Type::f64,
      none, none,     Type::i64, Type::u64, none,      none,      Type::u8,  Type::u16, Type::u32};
  reader.require(element.type < types.size() && types[element.type], "it names no known number type");
  const Type type = *types[element.type];
  return {element.start, element.bytes / width_of(type), type, reader.is_big_endian};
}

/// The first numbers of an element.
std::vector<double> numbers_in(const Element& element, ByteReader& reader, std::size_t most) {
  columns::StoredSamples stored(reader.file);
  stored.append(extent_of(element, reader));
  std::vector<double> numbers(std::min(most, stored.size()));
  stored.read(0, std::span(numbers), reader.window);
  return numbers;
}

std::vector<std::size_t> take_sizes(ByteReader& reader) {
  std::vector<std::size_t> sizes;
  for (const double size : numbers_in(take_element(reader), reader, 32)) {
    reader.require(size >= 0 && size <= 0xFFFFFFFF);
    sizes.push_back(static_cast<std::size_t>(size));
  }
  reader.require(!sizes.empty());
  return sizes;
}

std::string name_at(ByteReader& reader, std::size_t start, std::size_t bytes) {
  const std::string_view name = reader.window.view(reader.file, start, std::min<std::size_t>(bytes, 256));
  return as_utf8(name.substr(0, name.find('\0')));
}

std::string take_name(ByteReader& reader) {
  const Element element = take_element(reader);
  return name_at(reader, element.start, element.bytes);
}

class ArrayReader {
 public:
  ArrayReader(ByteReader& reader, Contents& contents) : reader_(reader), contents_(contents) {}

  /// Reads the next element, which is an array. A variable has no place until its name is read.
  void take_array(std::optional<Place> place) {
    const Element element = take_element(reader_);
    reader_.require(element.type == matrix_element, "no array starts where one should");
    require_fair_claim(element.claimed, reader_.file);
    const std::size_t after = std::exchange(reader_.at, element.start);
    const std::size_t end = std::exchange(reader_.end, element.start + element.bytes);
    if (place) contents_.meet(*place);
    if (element.bytes > 0) read_array(std::move(place), element.bytes < element.claimed);
    reader_.at = after;
    reader_.end = end;
  }

 private:
  void read_array(std::optional<Place> place, bool is_cut) {
    const std::size_t flags = take_sizes(reader_)[0];
    const auto kind = static_cast<Class>(flags & 0xFFU);
    const Shape shape(kind == Class::opaque ? std::vector<std::size_t>() : take_sizes(reader_));
    const std::string name = take_name(reader_);
    if (!place && name.empty()) return;  // The workspace that MATLAB's objects keep their data in
    if (!place) contents_.meet(place.emplace(Place::variable(name)));
    switch (kind) {
      case Class::cell:
        for (std::size_t i = 0; i < shape.elements && has_more(is_cut); ++i) take_array(place->element(i));
        return;
      case Class::structure: return read_struct(*place, shape, is_cut);
      case Class::text: return read_text(*place, shape);
      case Class::opaque: take_name(reader_); [[fallthrough]];
      case Class::object: return contents_.pass_over(*place, take_name(reader_));
      case Class::sparse: return contents_.pass_over(*place, "sparse");
      case Class::function: return contents_.pass_over(*place, "function_handle");
      default: break;
    }
    if ((flags & 0x800U) != 0) return contents_.pass_over(*place, "complex");
    if (!contents_.admits(*place, shape)) return;
    const Element data = take_element(reader_);
    const columns::Extent values = extent_of(data, reader_);
    require_fair_claim(shape.elements * values.stride, reader_.file);
    reader_.require(shape.elements * values.stride == data.claimed, "an array's size and its data disagree");
    contents_.add_matrix(*place, shape, reader_.file, values);
  }

  /// What is left of a container that is cut short must at least hold the header of an array.
  [[nodiscard]] bool has_more(bool is_cut) const { return !is_cut || reader_.left() >= 64; }

  void read_struct(const Place& place, const Shape& shape, bool is_cut) {
    const std::size_t name_bytes = take_sizes(reader_)[0];
    const Element names = take_element(reader_);
    const std::size_t fields = name_bytes > 0 ? names.bytes / name_bytes : 0;
    for (std::size_t i = 0; fields > 0 && i < shape.elements * fields && has_more(is_cut); ++i) {
      const std::string field = name_at(reader_, names.start + i % fields * name_bytes, name_bytes);
      take_array(place.field(field, i / fields, shape.elements == 1 ? 1 : 2));
    }
  }

  void read_text(const Place& place, const Shape& shape) {
    if (shape.elements == 0 || shape.elements > longest_text) return;
    const Element data = take_element(reader_);
    if (data.type == utf8_element && shape.rows == 1) {
      contents_.arrays.push_back({.place = place, .texts{name_at(reader_, data.start, data.bytes)}});
    } else {
      contents_.add_text(place, shape.rows, numbers_in(data, reader_, longest_text));
    }
  }

  ByteReader& reader_;
  Contents& contents_;
};

/// Unpacks an element on to the end of `scratch`: as much as is there, if it is cut short.
void inflate_element(const Element& element, ByteReader& reader, FileBytes& scratch,
                     const Progress& progress) {
  constexpr std::size_t most_bytes = (std::size_t{1} << 32U) + 8;  // All that a tag can count
  z_stream stream{};
  inflateInit(&stream);
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> ends(&stream, &inflateEnd);
  std::array<char, 1U << 16U> unpacked;
  int status = Z_OK;
  while (status == Z_OK) {
    const std::size_t at = element.start + stream.total_in;
    const std::string_view packed =
        reader.window.view(reader.file, at, std::min(unpacked.size(), element.bytes - stream.total_in));
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
    stream.avail_in = packed.size();
    stream.next_out = reinterpret_cast<Bytef*>(unpacked.data());
    stream.avail_out = unpacked.size();
    status = inflate(&stream, Z_NO_FLUSH);
    reader.require(stream.total_out <= most_bytes, "a variable unpacks to more than it can hold");
    scratch.append({unpacked.data(), unpacked.size() - stream.avail_out});
    progress("Unpacking", 1.0 * at / reader.file.size());
  }
  reader.require(status == Z_STREAM_END || status == Z_BUF_ERROR, "a variable cannot be unpacked");
}

}  // namespace

Contents read_version_5(const FileBytes& file, const Progress& progress) {
  Contents contents;
  ByteReader reader{file, 126};
  reader.is_big_endian = reader.bytes(2) == "MI";
  FileBytes scratch = FileBytes::scratch();
  while (reader.left() >= 8) {
    const std::size_t start = reader.at;
    const Element element = take_element(reader);
    require_fair_claim(element.claimed, file);
    if (element.bytes < element.claimed) {
      contents.warnings.push_back(
          {code::file_cut_short,
           fmt::format("the file is cut short: its last variable lacks {} of its {} bytes",
                       element.claimed - element.bytes, element.claimed)});
      if (element.bytes < 256) break;
    }
    if (element.type == compressed_element) {
      const std::size_t unpacked = scratch.size();
      inflate_element(element, reader, scratch, progress);
      ByteReader inner{scratch, unpacked, scratch.size(), reader.is_big_endian};
      ArrayReader(inner, contents).take_array(std::nullopt);
    } else {
      reader.at = start;
      ArrayReader(reader, contents).take_array(std::nullopt);
    }
  }
  return contents;
}

}  // namespace heavyspot::mat
