#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "balance/place/stock.h"

namespace heavyspot::stock {

/// A total may pass a mass limit by this share, as sums of decimal sizes do by rounding.
inline constexpr double mass_rounding = 1 + 1e-9;

/// One way to fill a slot.
struct Filling {
  std::vector<double> sizes;
  int pieces = 0;
  double mass = 0;
  Phasor weight;
};

/// A slot with every different mass that it can hold, heaviest first, each by its fewest pieces.
struct Socket {
  Slot slot;
  Phasor direction;  ///< With the target at 0°
  std::vector<Filling> fillings;
};

/// Those that can hold anything, nearest the target's direction first. `is_whole` is cleared if the ways to
/// fill a slot are too many to list.
[[nodiscard]] std::vector<Socket> sockets_for(Phasor target, const std::vector<Slot>& slots,
                                              const StockRules& rules, bool& is_whole);

/// How far the sockets from any one onwards can reach with a number of pieces, in eight directions.
class Reach {
 public:
  Reach(const std::vector<Socket>& sockets, int most_pieces);

  /// No more than the distance from `wanted` to anything that those sockets can make.
  [[nodiscard]] double shortfall(Phasor wanted, std::size_t first, int pieces) const {
    const std::array<double, 8>& far = farthest_[first * stride_ + pieces];
    const double x = wanted.real();
    const double y = wanted.imag();
    const double up = (x + y) / std::numbers::sqrt2;
    const double down = (x - y) / std::numbers::sqrt2;
    return std::max(std::max(std::max(x - far[0], up - far[1]), std::max(y - far[2], -down - far[3])),
                    std::max(std::max(-x - far[4], -up - far[5]), std::max(-y - far[6], down - far[7])));
  }

 private:
  std::size_t stride_;
  std::vector<std::array<double, 8>> farthest_;
};

/// Every sum that some sockets can make, by number of pieces: the far half of a meet-in-the-middle search.
class SumTable {
 public:
  struct Sum {
    Phasor weight;
    double mass = 0;
    std::uint32_t code = 0;  ///< A digit a socket, the first lowest: 0 for empty, else its filling plus 1
  };

  explicit SumTable(std::span<const Socket> sockets) : sockets_(sockets) {}

  /// Those of exactly `pieces` pieces, by rising real part. They are listed when first asked for.
  [[nodiscard]] const std::vector<Sum>& of(int pieces);
  void add_pieces(std::uint32_t code, Pieces& pieces) const;

 private:
  void list(std::size_t socket, int pieces, Sum sum, std::uint32_t digit, std::vector<Sum>& into) const;

  std::span<const Socket> sockets_;
  std::vector<std::vector<Sum>> by_count_;
};

void add_pieces(const Socket& socket, const Filling& filling, Pieces& pieces);

}  // namespace heavyspot::stock
