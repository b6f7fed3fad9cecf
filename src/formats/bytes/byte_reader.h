#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>

#include "core/errors.h"
#include "formats/bytes/file_bytes.h"

namespace heavyspot {

template <class Number>
[[nodiscard]] Number number_at(const char* bytes, bool is_big_endian = false) {
  static_assert(std::endian::native == std::endian::little);
  std::array<char, sizeof(Number)> own{};
  std::memcpy(own.data(), bytes, own.size());
  if (is_big_endian) std::ranges::reverse(own);
  return std::bit_cast<Number>(own);
}

/// Takes the fields of a binary header in turn, and never passes `end`.
struct ByteReader {
  FileBytes file;
  std::size_t at = 0;
  std::size_t end = file.size();
  bool is_big_endian = false;
  ByteWindow window;

  [[nodiscard]] std::size_t left() const { return at < end ? end - at : 0; }

  void require(bool is_well, std::string_view problem = "it makes no sense") const {
    if (is_well) return;
    throw BadInput(code::bad_file, "the header near byte " + std::to_string(at) + " is damaged, as " +
                                       std::string(problem) + ": copy or export the file again");
  }
  void skip(std::size_t size) {
    require(size <= left(), "it claims more than the file holds");
    at += size;
  }
  /// The bytes last until the next call.
  std::string_view bytes(std::size_t size) {
    skip(size);
    return window.view(file, at - size, size);
  }
  template <class Number>
  Number take() {
    return number_at<Number>(bytes(sizeof(Number)).data(), is_big_endian);
  }
  std::uint32_t word() { return take<std::uint32_t>(); }
};

}  // namespace heavyspot
