#include "formats/columns/stored_samples.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "core/vector_code.h"
#include "formats/bytes/byte_reader.h"

namespace heavyspot::columns {
namespace {

template <class Number, class Real>
[[gnu::always_inline]] inline void convert_as(const char* bytes, const Extent& extent,
                                              std::span<Real> values) {
  Real* out = values.data();
  const std::size_t stride = extent.stride;
  if (extent.is_big_endian) {
    for (std::size_t i = 0; i < values.size(); ++i) out[i] = number_at<Number>(bytes + i * stride, true);
    return;
  }
  using Unaligned [[gnu::aligned(1), gnu::may_alias]] = Number;
  if (stride == sizeof(Number)) {
#pragma omp simd
    for (std::size_t i = 0; i < values.size(); ++i) out[i] = reinterpret_cast<const Unaligned*>(bytes)[i];
  } else {
    for (std::size_t i = 0; i < values.size(); ++i)
      out[i] = *reinterpret_cast<const Unaligned*>(bytes + i * stride);
  }
}

/// Whole seconds and 2⁻⁶⁴ parts of one, which together make one 128-bit number.
double ni_seconds(const char* bytes, bool is_big_endian) {
  return static_cast<double>(number_at<std::int64_t>(bytes + (is_big_endian ? 0 : 8), is_big_endian)) +
         std::ldexp(number_at<std::uint64_t>(bytes + (is_big_endian ? 8 : 0), is_big_endian), -64);
}

template <class Real>
HEAVYSPOT_VECTOR_CLONES void convert(const char* bytes, const Extent& extent, std::span<Real> values) {
  switch (extent.type) {
    case Type::i8: return convert_as<std::int8_t>(bytes, extent, values);
    case Type::u8: return convert_as<std::uint8_t>(bytes, extent, values);
    case Type::i16: return convert_as<std::int16_t>(bytes, extent, values);
    case Type::u16: return convert_as<std::uint16_t>(bytes, extent, values);
    case Type::i32: return convert_as<std::int32_t>(bytes, extent, values);
    case Type::u32: return convert_as<std::uint32_t>(bytes, extent, values);
    case Type::i64: return convert_as<std::int64_t>(bytes, extent, values);
    case Type::u64: return convert_as<std::uint64_t>(bytes, extent, values);
    case Type::f32: return convert_as<float>(bytes, extent, values);
    case Type::f64: return convert_as<double>(bytes, extent, values);
    case Type::ni_time:
      for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = ni_seconds(bytes + i * extent.stride, extent.is_big_endian);
  }
}

/// Makes `next` one more repeat of `last`, if it is that.
bool absorb(Extent& last, const Extent& next) {
  if (last.count != next.count || last.type != next.type || last.is_big_endian != next.is_big_endian ||
      last.stride != next.stride || next.repeats != 1) {
    return false;
  }
  if (last.repeats == 1) last.period = next.offset - last.offset;
  if (next.offset != last.offset + last.repeats * last.period) return false;
  ++last.repeats;
  return true;
}

}  // namespace

std::size_t width_of(Type type) {
  constexpr std::array<std::size_t, 11> widths{1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 16};
  return widths[static_cast<std::size_t>(type)];
}

double value_at(const char* bytes, Type type, bool is_big_endian) {
  double value = 0;
  convert(bytes, {0, 1, type, is_big_endian}, std::span(&value, 1));
  return value;
}

void StoredSamples::append(const Extent& extent) {
  if (extent.count == 0 || extent.repeats == 0) return;
  const std::size_t end = size() + extent.count * extent.repeats;
  if (extents_.empty() || !absorb(extents_.back(), extent)) {
    extents_.push_back(extent);
    ends_.emplace_back();
  }
  ends_.back() = end;
}

bool StoredSamples::is_interleaved() const {
  const Extent& first = extents_.at(0);
  return first.stride > width_of(first.type) || first.count * first.stride < 1U << 16U;
}

template <class Real>
void StoredSamples::read(std::size_t first, std::span<Real> values, ByteWindow& window) const {
  constexpr std::size_t most_bytes_at_once = 2U << 20U;
  for (std::size_t e = std::ranges::upper_bound(ends_, first) - ends_.begin(); !values.empty();) {
    const Extent& extent = extents_.at(e);
    const std::size_t index = first - (e > 0 ? ends_[e - 1] : 0);
    const std::size_t within = index % extent.count;
    const std::size_t count =
        std::min({values.size(), extent.count - within, 1 + most_bytes_at_once / extent.stride});
    const std::size_t size = (count - 1) * extent.stride + width_of(extent.type);
    const std::string_view bytes = window.view(
        file_, extent.offset + index / extent.count * extent.period + within * extent.stride, size);
    if (bytes.size() != size) throw std::logic_error("samples lie past the end of their file");
    convert(bytes.data(), extent, values.first(count));
    values = values.subspan(count);
    first += count;
    if (first == ends_[e]) ++e;
  }
}

template void StoredSamples::read(std::size_t, std::span<float>, ByteWindow&) const;
template void StoredSamples::read(std::size_t, std::span<double>, ByteWindow&) const;

std::vector<double> StoredSamples::values(std::size_t first, std::size_t count) const {
  std::vector<double> some(std::min(count, size() - first));
  ByteWindow window;
  read(first, std::span(some), window);
  return some;
}

void Spool::flush() {
  const std::string_view bytes(reinterpret_cast<const char*>(waiting_.data()),
                               waiting_.size() * sizeof(double));
  if (!bytes.empty()) stored_.append({scratch_.append(bytes), waiting_.size()});
  waiting_.clear();
}

const StoredSamples& Spool::stored() {
  flush();
  waiting_.shrink_to_fit();
  return stored_;
}

}  // namespace heavyspot::columns
