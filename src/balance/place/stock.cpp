#include "balance/place/stock.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "balance/place/stock_tables.h"

namespace heavyspot {
namespace {

using stock::Filling;
using stock::Socket;

constexpr std::size_t ways_kept = 24;
constexpr double most_tabled_sums = 70'000;
// Work is counted in fillings and sums tried.
constexpr long work_for_a_count = 12'000'000;
constexpr long work_in_all = 40'000'000;
constexpr long work_when_spent = 200'000;
constexpr long work_once_within_tolerance = 300'000;

/// Where the sockets of the sum table start: the last half, or fewer if their sums are too many.
std::size_t first_tabled(const std::vector<Socket>& sockets) {
  std::size_t first = sockets.size();
  for (double sums = 1; 2 * first > sockets.size() + 1; --first) {
    sums *= sockets[first - 1].fillings.size() + 1;
    if (sums > most_tabled_sums) break;
  }
  return first;
}

int capacity_of(const std::vector<Socket>& sockets, const StockRules& rules) {
  double pieces = 0;
  for (const Socket& socket : sockets)
    pieces += std::ranges::max(socket.fillings, {}, &Filling::pieces).pieces;
  return static_cast<int>(std::min(
      {pieces, 1.0 * rules.most_pieces, rules.most_mass * stock::mass_rounding / rules.sizes.back()}));
}

/// Tries 0, 1, 2… pieces. For each count it branches over the near sockets, prunes by what the rest can still
/// reach, and looks the remainder up in the table of the far sockets' sums.
class StockSearch {
 public:
  StockSearch(double target, std::vector<Socket> sockets, const StockRules& rules)
      : target_(target),
        rules_(rules),
        sockets_(std::move(sockets)),
        capacity_(capacity_of(sockets_, rules)),
        first_tabled_(first_tabled(sockets_)),
        reach_(sockets_, capacity_),
        table_(std::span(sockets_).subspan(first_tabled_)) {}

  StockChoices run() {
    bool fewest_is_proven = true;
    bool closest_is_proven = true;
    long spent = 0;
    for (int count = 0; count <= capacity_ && !is_within_tolerance(); ++count) {
      const long allowed = std::clamp(work_in_all - spent, work_when_spent, work_for_a_count);
      const bool could_meet = reach_.shortfall(target_, 0, count) <= rules_.tolerance;
      // A count that cannot come within the tolerance gets little, until no greater one can either.
      const bool is_on_the_way = !could_meet && reach_.shortfall(target_, 0, capacity_) <= rules_.tolerance;
      work_ = is_on_the_way ? work_when_spent : allowed;
      spent += work_;
      branch(0, count, rules_.most_mass * stock::mass_rounding, target_);
      spent -= work_;
      if (work_ > 0 || is_within_tolerance()) continue;
      closest_is_proven = false;
      fewest_is_proven &= !could_meet;
    }
    StockChoices choices{.is_proven = is_within_tolerance() ? fewest_is_proven : closest_is_proven};
    for (const Way& way : ways_) {
      if (!is_within_tolerance() || way.miss <= rules_.tolerance) choices.ways.push_back(way.pieces);
    }
    return choices;
  }

 private:
  struct Way {
    Phasor rest;
    double miss = 0;
    Pieces pieces;
  };

  [[nodiscard]] bool is_within_tolerance() const {
    return !ways_.empty() && ways_.front().miss <= rules_.tolerance;
  }

  void branch(std::size_t first, int pieces, double mass, Phasor rest) {
    if (reach_.shortfall(rest, first_tabled_, pieces) <= radius_) look_up(pieces, mass, rest);
    for (std::size_t s = first; s < first_tabled_ && pieces > 0 && work_ > 0; ++s) {
      if (reach_.shortfall(rest, s, pieces) > radius_) return;
      work_ -= std::ssize(sockets_[s].fillings);
      for (const Filling& filling : sockets_[s].fillings) {
        const int pieces_left = pieces - filling.pieces;
        const double mass_left = mass - filling.mass;
        if (pieces_left < 0 || mass_left < 0) continue;
        const Phasor rest_left = rest - filling.weight;
        const double farthest = std::min(mass_left, pieces_left * rules_.sizes.front()) + radius_;
        if (std::norm(rest_left) > farthest * farthest ||
            reach_.shortfall(rest_left, s + 1, pieces_left) > radius_)
          continue;
        path_.emplace_back(&sockets_[s], &filling);
        branch(s + 1, pieces_left, mass_left, rest_left);
        path_.pop_back();
      }
    }
  }

  void look_up(int pieces, double mass, Phasor rest) {
    const auto& sums = table_.of(pieces);
    auto sum = std::ranges::lower_bound(sums, rest.real() - radius_, {},
                                        [](const auto& s) { return s.weight.real(); });
    for (; sum != sums.end() && sum->weight.real() <= rest.real() + radius_; ++sum, --work_) {
      if (std::norm(rest - sum->weight) <= radius_ * radius_ && sum->mass <= mass)
        keep(rest - sum->weight, sum->code);
    }
  }

  /// Of ways with the same sum, the one with the fewest pieces and then the least mass stays.
  void keep(Phasor rest, std::uint32_t code) {
    const double rounding = 1e-9 * rules_.sizes.back();
    Way way{rest, std::abs(rest), {}};
    for (const auto& [socket, filling] : path_) add_pieces(*socket, *filling, way.pieces);
    table_.add_pieces(code, way.pieces);
    work_ -= 20;
    const auto same = std::ranges::find_if(
        ways_, [&](const Way& kept) { return std::norm(kept.rest - rest) < rounding * rounding; });
    if (same != ways_.end()) {
      if (same->pieces.size() == way.pieces.size() && total_mass(way.pieces) < total_mass(same->pieces))
        same->pieces = way.pieces;
      return;
    }
    const auto place = std::ranges::upper_bound(ways_, way.miss + rounding, {}, &Way::miss);
    ways_.insert(place, std::move(way));
    if (ways_.size() > ways_kept) ways_.pop_back();
    if (ways_.size() == ways_kept) radius_ = ways_.back().miss;
    if (!is_within_tolerance()) return;
    radius_ = std::min(radius_, rules_.tolerance);
    work_ = std::min(work_, work_once_within_tolerance);
  }

  double target_;
  const StockRules& rules_;
  std::vector<Socket> sockets_;
  int capacity_;
  std::size_t first_tabled_;
  stock::Reach reach_;
  stock::SumTable table_;
  std::vector<std::pair<const Socket*, const Filling*>> path_;
  std::vector<Way> ways_;
  double radius_ = target_ * (1 + 1e-9);  ///< A way that misses by more is of no interest
  long work_ = 0;
};

/// Two pieces whose sum is as near `size` at 0° as their masses allow.
Pieces swung_pair(double size, double heavier, double lighter) {
  const double side = std::clamp(size, heavier - lighter, heavier + lighter);
  const double cosine =
      side > 0 ? (side * side + heavier * heavier - lighter * lighter) / (2 * side * heavier) : 0;
  const double angle = std::acos(std::min(cosine, 1.0));
  return {{heavier, angle}, {lighter, std::arg(side - std::polar(heavier, angle))}};
}

}  // namespace

StockChoices search_stock(Phasor target, const std::vector<Slot>& slots, const StockRules& rules) {
  bool is_whole = true;
  StockChoices choices =
      StockSearch(std::abs(target), stock::sockets_for(target, slots, rules, is_whole), rules).run();
  choices.is_proven &= is_whole;
  return choices;
}

Pieces swing_stock(Phasor target, const StockRules& rules) {
  const double size = std::abs(target);
  const auto rank = [&](const Pieces& pieces) {
    return std::tuple(std::max(std::abs(total_weight(pieces) - size), rules.tolerance + 1e-9 * size),
                      pieces.size(), total_mass(pieces));
  };
  Pieces best;
  const auto consider = [&](Pieces pieces, const Pieces& more) {
    pieces.insert(pieces.end(), more.begin(), more.end());
    const bool fits = std::ssize(pieces) <= rules.most_pieces &&
                      total_mass(pieces) <= rules.most_mass * stock::mass_rounding;
    if (fits && rank(pieces) < rank(best)) best = std::move(pieces);
  };
  // The fewest pieces have all but the last two or three of the heaviest size.
  const double most_in_line =
      std::min({size, rules.most_mass, rules.most_pieces * rules.sizes.front()}) / rules.sizes.front();
  for (int in_line = std::max(0, static_cast<int>(most_in_line) - 2); in_line <= most_in_line; ++in_line) {
    const Pieces line(in_line, {rules.sizes.front()});
    for (auto heavier = rules.sizes.begin(); heavier != rules.sizes.end(); ++heavier) {
      consider(line, {{*heavier}});
      for (auto lighter = heavier; lighter != rules.sizes.end(); ++lighter) {
        consider(line, swung_pair(size - total_mass(line), *heavier, *lighter));
      }
    }
  }
  for (Piece& piece : best) piece.angle += std::arg(target);
  return best;
}

}  // namespace heavyspot
