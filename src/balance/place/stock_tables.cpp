#include "balance/place/stock_tables.h"

#include <cmath>
#include <functional>
#include <map>

namespace heavyspot::stock {
namespace {

constexpr std::size_t most_fillings = 2000;

std::vector<Filling> fillings_of(int pieces, double mass, const std::vector<double>& sizes, bool& is_whole) {
  // Keyed by mass in billionths of the lightest size, so that 2 + 3 and 5 meet.
  std::map<double, Filling, std::greater<>> by_mass;
  std::vector<Filling> newest{{}};
  for (int count = 1; count <= pieces && !newest.empty(); ++count) {
    if (by_mass.size() > most_fillings) {
      is_whole = false;
      break;
    }
    std::vector<Filling> next;
    for (const Filling& fewer : newest) {
      for (const double size : sizes) {
        Filling filling{fewer.sizes, count, fewer.mass + size};
        filling.sizes.push_back(size);
        if (filling.mass > mass * mass_rounding) continue;
        if (by_mass.try_emplace(std::round(1e9 * filling.mass / sizes.back()), filling).second)
          next.push_back(filling);
      }
    }
    newest = std::move(next);
  }
  std::vector<Filling> fillings;
  fillings.reserve(by_mass.size());
  for (auto& [key, filling] : by_mass) fillings.push_back(std::move(filling));
  return fillings;
}

}  // namespace

std::vector<Socket> sockets_for(Phasor target, const std::vector<Slot>& slots, const StockRules& rules,
                                bool& is_whole) {
  std::vector<Socket> sockets;
  std::map<std::pair<int, double>, std::vector<Filling>> by_room;
  for (const Slot& slot : slots) {
    const std::pair room(std::min(slot.pieces, rules.most_pieces), std::min(slot.mass, rules.most_mass));
    if (!by_room.contains(room)) by_room[room] = fillings_of(room.first, room.second, rules.sizes, is_whole);
    Socket socket{slot, std::polar(1.0, slot.angle - std::arg(target)), by_room[room]};
    for (Filling& filling : socket.fillings) filling.weight = filling.mass * socket.direction;
    if (!socket.fillings.empty()) sockets.push_back(std::move(socket));
  }
  std::ranges::stable_sort(sockets, std::greater(),
                           [](const Socket& socket) { return socket.direction.real(); });
  return sockets;
}

Reach::Reach(const std::vector<Socket>& sockets, int most_pieces)
    : stride_(most_pieces + 1), farthest_((sockets.size() + 1) * stride_) {
  for (std::size_t s = sockets.size(); s-- > 0;) {
    // Fillings come heaviest first, so one matters only if it takes fewer pieces than all before it.
    std::copy_n(&farthest_[(s + 1) * stride_], stride_, &farthest_[s * stride_]);
    int fewest = most_pieces + 1;
    for (const Filling& filling : sockets[s].fillings) {
      if (filling.pieces >= fewest) continue;
      fewest = filling.pieces;
      for (int d = 0; d < 8; ++d) {
        const double gain = std::real(filling.weight * std::polar(1.0, -d * pi / 4));
        for (std::size_t k = filling.pieces; k < stride_; ++k) {
          double& far = farthest_[s * stride_ + k][d];
          far = std::max(far, gain + farthest_[(s + 1) * stride_ + k - filling.pieces][d]);
        }
      }
    }
  }
}

const std::vector<SumTable::Sum>& SumTable::of(int pieces) {
  while (std::ssize(by_count_) <= pieces) {
    std::vector<Sum> sums;
    list(0, static_cast<int>(by_count_.size()), {}, 1, sums);
    std::ranges::sort(sums, {}, [](const Sum& sum) { return sum.weight.real(); });
    by_count_.push_back(std::move(sums));
  }
  return by_count_[pieces];
}

void SumTable::list(std::size_t socket, int pieces, Sum sum, std::uint32_t digit,
                    std::vector<Sum>& into) const {
  if (pieces == 0) into.push_back(sum);
  for (; pieces > 0 && socket < sockets_.size(); ++socket) {
    const std::vector<Filling>& fillings = sockets_[socket].fillings;
    const std::uint32_t next_digit = digit * (fillings.size() + 1);
    for (std::uint32_t f = 0; f < fillings.size(); ++f) {
      if (fillings[f].pieces > pieces) continue;
      const Sum more{sum.weight + fillings[f].weight, sum.mass + fillings[f].mass,
                     sum.code + digit * (f + 1)};
      list(socket + 1, pieces - fillings[f].pieces, more, next_digit, into);
    }
    digit = next_digit;
  }
}

void SumTable::add_pieces(std::uint32_t code, Pieces& pieces) const {
  for (const Socket& socket : sockets_) {
    const std::uint32_t digit = code % (socket.fillings.size() + 1);
    if (digit > 0) stock::add_pieces(socket, socket.fillings[digit - 1], pieces);
    code /= socket.fillings.size() + 1;
  }
}

void add_pieces(const Socket& socket, const Filling& filling, Pieces& pieces) {
  for (const double size : filling.sizes) pieces.push_back(socket.slot.holding(size));
}

}  // namespace heavyspot::stock
