#pragma once

#include <optional>
#include <span>
#include <vector>

namespace heavyspot {

/// The times of successive turns, which it extends by picking the edge that the speed so far predicts.
class PulseChain {
 public:
  /// The most turns that one link spans.
  static constexpr int most_turns = 4;

  struct Link {
    std::size_t edge = 0;  ///< Index into the edges offered
    int turns = 1;         ///< More than one where pulses are missing
  };

  /// `times_s` holds at least two turns' edges, rising.
  PulseChain(std::vector<double> times_s, double sample_s);

  /// Takes the next true edge from `later_s`, which rise and follow the last. Absent if the train is lost.
  std::optional<Link> extend(std::span<const double> later_s);

  /// Whether the first of `later_s` is so plainly the next edge that no edge still to come can change that.
  [[nodiscard]] bool is_on_time(std::span<const double> later_s) const;

  /// The latest edges, with the missing ones filled in.
  [[nodiscard]] const std::vector<double>& times_s() const { return times_s_; }
  /// No edge later than this affects the next link.
  [[nodiscard]] double horizon_s() const;

 private:
  [[nodiscard]] std::vector<double> predict() const;
  [[nodiscard]] double allowance_s() const;
  [[nodiscard]] bool is_within_reach(double miss_s, double period_s) const;
  [[nodiscard]] bool is_surprising(double miss_s, double period_s) const;
  [[nodiscard]] bool is_steep(const std::vector<double>& due_s) const;
  [[nodiscard]] bool has_levelled_off(double edge_s, const std::vector<double>& due_s) const;
  [[nodiscard]] bool has_changed_speed(std::span<const double> from_s, double period_s) const;
  void append(double edge_s);

  std::vector<double> times_s_;
  double sample_s_;
};

/// Whether the first two of `edges_s` begin a regular train of at least `links_needed` links, at most six.
[[nodiscard]] bool starts_a_train(std::span<const double> edges_s, double sample_s, std::size_t links_needed);

}  // namespace heavyspot
