#pragma once

#include <functional>
#include <vector>

#include "chart/model.h"

namespace heavyspot::chart {

/// All that is chosen before the weights are solved for.
struct Settings {
  std::vector<Transform> transforms;
  Transform output;
  learn::Kernels kernels;
  std::vector<double> log2_widths;  ///< In spans of the transformed input
  double log10_ridge = -5;

  friend bool operator==(const Settings&, const Settings&) = default;
};

/// Told of each setting that is tried, from any thread.
using SearchObserver = std::function<void(const Settings&)>;

/// The transforms that the points allow, and for any of them the widths and the ridge under which the points
/// are most likely. That takes a sixth of the arithmetic of leaving points out.
class Search {
 public:
  /// `whole` are all the points of `family`, which set the transforms and scales; `points` are those to fit.
  Search(const Points& whole, const Points& points, const Family& family, SearchObserver observer);

  /// Of an input, or past the last input of the output.
  [[nodiscard]] std::vector<Transform> transforms(std::size_t axis) const;
  [[nodiscard]] std::size_t value_count(std::size_t input) const { return value_counts_[input]; }
  /// Each input plain or logarithmic, whichever spreads its points more evenly.
  [[nodiscard]] Settings first_guess() const;

  [[nodiscard]] double surprise(const Settings& settings) const;
  /// Walks downhill in `surprise` from these widths and this ridge.
  [[nodiscard]] Settings tuned(const Settings& settings) const;
  /// Likewise from the best of a coarse grid, since "it is all noise" is a hollow that a walk cannot leave.
  [[nodiscard]] Settings tuned_afresh(const Settings& settings) const;
  /// With the width of one input multiplied by 2 to the `size`; or past the last input, the ridge divided by
  /// 100 to it; or past that, all of them together, as wider units need a smaller ridge to follow the same
  /// noise.
  [[nodiscard]] Settings moved(Settings settings, std::size_t axis, double size) const;

  /// A model that has its scalings, and nothing else yet.
  [[nodiscard]] Model frame(const Settings& settings) const;

 private:
  /// One way to transform an input or the output, with the points on it from 0 to 1.
  struct Option {
    Scaling scaling;
    Vector scaled;
    double widest_gap = 0;
    double log_stretch = 0;
  };

  [[nodiscard]] const Option& option(std::size_t axis, const Transform& transform) const;
  [[nodiscard]] double width(const Settings& settings, std::size_t input) const;

  std::vector<std::vector<Option>> options_;  ///< For each input, and then the output
  std::vector<std::size_t> value_counts_;
  std::size_t along_;
  SearchObserver observer_;
};

}  // namespace heavyspot::chart
