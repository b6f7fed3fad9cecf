#pragma once

#include <complex>
#include <span>
#include <vector>

namespace heavyspot {

/// Fourier transforms of windowed real segments, each less its mean. Eight are taken at once, one in each
/// lane of the processor's vectors, so that every length runs at full width.
class Fourier {
 public:
  static constexpr std::size_t lanes = 8;
  using Line = std::complex<float>;
  using Lanes = float __attribute__((vector_size(lanes * sizeof(float))));
  struct alignas(sizeof(Lanes)) Value {
    Lanes re;
    Lanes im;
  };

  /// The least length that can be transformed: twice a product of 2s, 3s and 5s.
  [[nodiscard]] static std::size_t length_from(std::size_t least);
  /// `most` must be two or more.
  [[nodiscard]] static std::size_t length_up_to(std::size_t most);

  /// The window's length must be one that can be transformed.
  explicit Fourier(std::vector<float> window);

  /// Writes the first `count` lines, at most length / 2 + 1, of each of one to eight `segments` in turn.
  /// `work` is scratch space, which each thread keeps for itself.
  void operator()(std::span<const float* const> segments, std::size_t count, Line* lines,
                  std::vector<Value>& work) const;

 private:
  std::vector<float> window_;
  std::vector<float> roots_;  ///< The cosine and sine of −2πk / length
};

}  // namespace heavyspot
