#pragma once

#include <cstdint>
#include <numbers>

namespace heavyspot {

/// Random numbers that depend only on the seed, the stream and their index, so that neither the size of a
/// block nor the order of work changes a recording.
class Dice {
 public:
  Dice(std::uint64_t seed, std::uint64_t stream) : key_(mix(mix(seed) + stream)) {}

  /// From 0 to 1.
  [[nodiscard]] double uniform(std::uint64_t index) const {
    return static_cast<double>(bits(index) >> 11U) * 0x1p-53;
  }

  /// Mean 0 and variance 1: the sum of eight even draws, which is Gaussian to about three deviations.
  [[nodiscard]] float bell(std::uint64_t index) const {
    constexpr std::uint64_t alternate = 0x0000FFFF0000FFFF;
    const std::uint64_t a = bits(2 * index);
    const std::uint64_t b = bits(2 * index + 1);
    const std::uint64_t halves =
        (a & alternate) + (a >> 16U & alternate) + (b & alternate) + (b >> 16U & alternate);
    const auto sum = static_cast<std::int32_t>(halves + (halves >> 32U));
    constexpr auto scale = static_cast<float>(std::numbers::sqrt3 / std::numbers::sqrt2 / 65536);
    return static_cast<float>(sum - 4 * 65535) * scale;
  }

 private:
  /// SplitMix64 (Steele, Lea and Flood).
  static std::uint64_t mix(std::uint64_t x) {
    x = (x ^ x >> 30U) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27U) * 0x94D049BB133111EB;
    return x ^ x >> 31U;
  }
  [[nodiscard]] std::uint64_t bits(std::uint64_t index) const {
    return mix(key_ + index * 0x9E3779B97F4A7C15);
  }

  std::uint64_t key_;
};

}  // namespace heavyspot
