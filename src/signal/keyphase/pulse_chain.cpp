#include "signal/keyphase/pulse_chain.h"

#include <algorithm>
#include <cmath>

#include "core/statistics.h"

namespace heavyspot {
namespace {

constexpr std::size_t turns_in_history = 12;
constexpr std::size_t turns_fitted = 6;
constexpr double least_samples_a_turn = 5;

std::size_t nearest_edge(std::span<const double> edges_s, double time_s) {
  const std::size_t after = std::ranges::lower_bound(edges_s, time_s) - edges_s.begin();
  const bool earlier =
      after == edges_s.size() || (after > 0 && time_s - edges_s[after - 1] < edges_s[after] - time_s);
  return earlier ? after - 1 : after;
}

/// Whether periods change smoothly, give or take the sampling.
bool is_smooth(const std::vector<double>& t, double sample_s) {
  if (t.size() == 3) return std::abs(t[2] - 2 * t[1] + t[0]) < 0.1 * (t[1] - t[0]) + sample_s;
  for (std::size_t k = 3; k < t.size(); ++k) {
    const double bend = t[k] - 3 * t[k - 1] + 3 * t[k - 2] - t[k - 3];
    if (std::abs(bend) > 0.06 * (t[k - 1] - t[k - 2]) + 2.2 * sample_s) return false;
  }
  return true;
}

}  // namespace

PulseChain::PulseChain(std::vector<double> times_s, double sample_s)
    : times_s_(std::move(times_s)), sample_s_(sample_s) {}

/// The coming edges. Under constant acceleration speed² is a straight line against turns, so one is fitted.
std::vector<double> PulseChain::predict() const {
  const std::size_t turns = std::min(times_s_.size() - 1, turns_fitted);
  const double* t = &times_s_.back() - turns;
  const double middle = (turns - 1) / 2.0;
  double mean = 0;
  double moment = 0;
  double spread = 0;
  for (std::size_t k = 0; k < turns; ++k) {
    const double speed_squared = 1 / square(t[k + 1] - t[k]);
    mean += speed_squared / turns;
    moment += (k - middle) * speed_squared;
    spread += square(k - middle);
  }
  std::vector<double> due{times_s_.back()};
  for (int ahead = 1; ahead <= most_turns + 1; ++ahead) {
    const double speed_squared = mean + (turns > 1 ? moment / spread * (middle + ahead) : 0);
    if (speed_squared * square(t[turns] - t[turns - 1]) < 0.15) break;  // The rotor is coming to rest.
    due.push_back(due.back() + 1 / std::sqrt(speed_squared));
  }
  return due;
}

/// How far an edge may be from its due time: the steadier the turns have been, the less.
double PulseChain::allowance_s() const {
  if (times_s_.size() < 4) return HUGE_VAL;
  const double* t = &times_s_.back() - 3;
  const double change = std::max(std::abs(t[3] - 2 * t[2] + t[1]), std::abs(t[2] - 2 * t[1] + t[0]));
  return 0.06 * (t[3] - t[2]) + 2 * sample_s_ + 2 * change;
}

bool PulseChain::is_within_reach(double miss_s, double period_s) const {
  return std::abs(miss_s) <= std::min(allowance_s(), 0.25 * period_s) &&
         period_s >= least_samples_a_turn * sample_s_;
}

bool PulseChain::is_surprising(double miss_s, double period_s) const {
  return std::abs(miss_s) > 0.02 * period_s + 2 * sample_s_;
}

bool PulseChain::is_on_time(std::span<const double> later_s) const {
  const std::vector<double> due = predict();
  if (later_s.size() < 2 || due.size() < 2 || nearest_edge(later_s, due[1]) != 0) return false;
  const double miss = later_s[0] - due[1];
  return is_within_reach(miss, due[1] - due[0]) && !is_surprising(miss, due[1] - due[0]);
}

double PulseChain::horizon_s() const { return 2 * predict().back() - times_s_.back(); }

/// Whether the speed changes by over a tenth in a turn.
bool PulseChain::is_steep(const std::vector<double>& due_s) const {
  const double last = times_s_.back() - times_s_.end()[-2];
  return due_s.size() < 2 || std::abs(due_s[1] - due_s[0] - last) > 0.1 * last + 2 * sample_s_;
}

/// Where a steep ramp ends, the turn lasts anything from as long as the last to as long as predicted.
bool PulseChain::has_levelled_off(double edge_s, const std::vector<double>& due_s) const {
  const double last = times_s_.back() - times_s_.end()[-2];
  const double predicted = due_s.size() > 1 ? due_s[1] - due_s[0] : 1.5 * last;
  const double period = edge_s - times_s_.back();
  const double nearest = std::clamp(period, std::min(last, predicted), std::max(last, predicted));
  return is_steep(due_s) && !is_surprising(period - nearest, last);
}

void PulseChain::append(double edge_s) {
  times_s_.push_back(edge_s);
  if (times_s_.size() > turns_in_history) times_s_.erase(times_s_.begin(), times_s_.end() - turns_in_history);
}

/// A sharp change of speed looks at first like stray or missing pulses. But then no later turn is as long as
/// predicted, and the edges that follow keep no step with the prediction.
bool PulseChain::has_changed_speed(std::span<const double> from_s, double period_s) const {
  const std::span<const double> edges_s(from_s.begin(), std::ranges::upper_bound(from_s, horizon_s()));
  double shortest = HUGE_VAL;
  double longest = 0;
  for (std::size_t k = 1; k < edges_s.size(); ++k) {
    shortest = std::min(shortest, edges_s[k] - edges_s[k - 1]);
    longest = std::max(longest, edges_s[k] - edges_s[k - 1]);
  }
  if (edges_s.size() < 2 || (longest > 0.8 * period_s && shortest < 1.25 * period_s)) return false;
  // Whichever are the fewer, turns due or edges, should each meet one of the others.
  for (std::size_t k = 1; k < std::min<std::size_t>(edges_s.size(), 4); ++k) {
    const double due_s = edges_s[0] + k * period_s;
    const double miss_s = longest < period_s ? edges_s[nearest_edge(edges_s, due_s)] - due_s
                                             : std::remainder(edges_s[k] - edges_s[0], period_s);
    if (due_s <= edges_s.back() && is_surprising(miss_s, period_s)) return true;
  }
  return false;
}

std::optional<PulseChain::Link> PulseChain::extend(std::span<const double> later_s) {
  if (later_s.empty()) return std::nullopt;
  const std::vector<double> due = predict();
  if (has_levelled_off(later_s[0], due)) {
    append(later_s[0]);
    return Link{};
  }
  const auto miss_at = [&](std::size_t k) { return later_s[nearest_edge(later_s, due[k])] - due[k]; };
  for (std::size_t turns = 1; turns < due.size() && turns <= most_turns; ++turns) {
    const double period = due[turns] - due[turns - 1];
    const double miss = miss_at(turns);
    if (!is_within_reach(miss, period)) continue;
    // A real change of speed moves the next edge farther still. If that one is on time, this one is stray.
    if (is_surprising(miss, period) && turns + 1 < due.size() &&
        std::abs(miss_at(turns + 1)) < std::abs(miss) / 3)
      continue;

    const std::size_t edge = nearest_edge(later_s, due[turns]);
    const bool is_repair = edge > 0 || turns > 1;
    // An edge that is off its time may be there by chance: it cannot vouch for much, or with none to follow.
    const bool asks_much = (edge > 0 && turns > 1) || edge + 1 == later_s.size();
    if (is_repair && (is_steep(due) || (asks_much && is_surprising(miss, period)) ||
                      has_changed_speed(later_s.subspan(edge), period)))
      return std::nullopt;
    for (std::size_t k = 1; k < turns; ++k) times_s_.push_back(due[k] + miss * k / turns);
    append(later_s[edge]);
    return Link{edge, static_cast<int>(turns)};
  }
  return std::nullopt;
}

/// Follows a trial chain. It fails if it mends too much, or if what it passes over lies at halves or thirds
/// of its turns, which is how a chain at a fraction of the true speed looks.
bool starts_a_train(std::span<const double> edges_s, double sample_s, std::size_t links_needed) {
  if (edges_s.size() <= links_needed) return false;
  PulseChain chain({edges_s[0], edges_s[1]}, sample_s);
  std::size_t at = 1;
  for (std::size_t links = 1; links < links_needed; ++links) {
    const auto link = chain.extend(edges_s.subspan(at + 1));
    if (!link || link->turns > 2) return false;
    at += link->edge + 1;
  }
  const std::vector<double>& times_s = chain.times_s();
  const std::size_t missing = times_s.size() - 1 - links_needed;
  const std::size_t stray = at - links_needed;
  int at_fractions = 0;
  for (const double edge : edges_s.first(at)) {
    const auto end = std::ranges::upper_bound(times_s, edge);
    const double share = (edge - end[-1]) / (end[0] - end[-1]);
    const double off = std::min(std::abs(share - 0.5), std::abs(std::abs(share - 0.5) - 1.0 / 6));
    at_fractions += share > 0 && off < 0.03 + sample_s / (end[0] - end[-1]) ? 1 : 0;
  }
  return 3 * missing <= links_needed && 2 * stray <= links_needed && at_fractions < 2 &&
         is_smooth(times_s, sample_s);
}

}  // namespace heavyspot
