#pragma once

#include "views/grid.h"

namespace heavyspot::views {

/// Interpolates blocks onto a grid through a windowed sinc, which widens wherever the grid is coarser than
/// the samples, so that nothing folds.
class Resampler {
 public:
  Resampler(const Grid& grid, Span span, const Subject& subject,
            const std::function<void(const Piece&)>& take);

  /// `frame` numbers the block's first. Returns whether more are needed.
  bool push(const Block& block, std::size_t frame);
  /// Ends a stretch of samples, at a gap or for good.
  void finish();

 private:
  /// Makes each point for which there are samples enough or, at the `last`, any.
  void interpolate(bool last);
  /// At a place among the held samples, `width` of which pass for each point.
  void add_point(double place, double width);
  void hand_over();

  const Grid& grid_;
  const Subject& subject_;
  const std::function<void(const Piece&)>& take_;
  double to_s_;
  Grid::Index next_;
  Excerpt held_;
  std::vector<double> times_s_;  ///< Of what is held
  Excerpt made_;
  std::vector<float> weights_;
};

}  // namespace heavyspot::views
