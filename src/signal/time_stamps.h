#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/errors.h"

namespace heavyspot {

/// When frames were really taken, from their stamps given a part at a time. Stamps that are rounded, jittered
/// or given in bursts stand for even sampling; those that drift off a straight line are believed.
class TimeBase {
 public:
  /// Takes the next stamps, and says whether `times_s` will need them again. Throws BadInput if time runs
  /// backwards or a stamp is no number.
  bool add(std::span<const double> stamps_s);

  /// None with under two stamps. Throws BadInput if time does not advance.
  [[nodiscard]] std::optional<double> rate_hz() const;
  [[nodiscard]] double start_s() const { return stretches_.front().start_s; }
  [[nodiscard]] bool is_even() const;
  [[nodiscard]] Warnings warnings() const;

  /// The times of `count` frames from `first`, which rise from 0 at the start and all come after
  /// `previous_s`.
  [[nodiscard]] std::vector<double> times_s(std::size_t first, std::size_t count,
                                            std::span<const double> stamps_s, double previous_s) const;

 private:
  /// Frames of one part with no gap between them.
  struct Stretch {
    std::size_t first = 0;
    std::size_t count = 0;
    double start_s = 0;
    double step_s = 0;
    bool is_even = true;
    bool follows_gap = false;

    [[nodiscard]] double end_s() const { return start_s + step_s * (count - 1); }
  };
  static Stretch fit(std::span<const double> stamps_s);

  std::vector<Stretch> stretches_;
  std::size_t frames_ = 0;
  std::size_t gaps_ = 0;
  double last_stamp_s_ = 0;
  double gap_s_ = 0;
};

}  // namespace heavyspot
