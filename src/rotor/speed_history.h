#pragma once

#include <vector>

#include "core/conventions.h"

namespace heavyspot {

struct Spin {
  double angle = 0;
  double speed = 0;
  double acceleration = 0;

  /// The force of a unit unbalance, −(e^{iθ})″.
  [[nodiscard]] Phasor unbalance_force() const {
    return Phasor(speed * speed, -acceleration) * std::polar(1.0, angle);
  }
};

/// A speed that is straight between its points, and steady before the first and after the last.
class SpeedHistory {
 public:
  struct Point {
    double time = 0;
    double speed = 0;
  };

  /// The angle is 0 at the first point. Throws BadInput unless the times rise and the shaft turns forwards.
  explicit SpeedHistory(std::vector<Point> points);

  [[nodiscard]] Spin at(double time) const;
  [[nodiscard]] const std::vector<Point>& points() const { return points_; }
  [[nodiscard]] double least_speed() const;
  [[nodiscard]] double top_speed() const;

  /// Keeps what comes before `time`, and from there goes straight to `target`.
  void redirect(double time, Point target);

 private:
  void integrate();

  std::vector<Point> points_;
  std::vector<double> angles_;
};

}  // namespace heavyspot
