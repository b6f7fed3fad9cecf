#include "chart/search.h"

#include <algorithm>
#include <cmath>

#include "core/statistics.h"
#include "learn/radial_smoother.h"

namespace heavyspot::chart {
namespace {

using learn::Kernel;

constexpr double least_log10_ridge = -13.5;
constexpr double most_log2_width = 8;
/// What a step must gain, in log likelihood.
constexpr double least_gain = 0.3;

/// Narrower units than this many gaps would sag between the curves, where no point can show it. So few values
/// as two or three support only a straight or a gently bent blend.
double least_width_in_gaps(Kernel kernel, std::size_t values) {
  const double for_kernel = kernel == Kernel::exponential ? 8 : kernel == Kernel::matern52 ? 0.5 : 1;
  return std::max(for_kernel, values == 2 ? 32.0 : values == 3 ? 3.0 : 0.0);
}

double usual_first_step(const Points& points, const Family& family) {
  std::vector<double> steps;
  for (const auto& rows : family.curves) {
    if (rows.size() > 1)
      steps.push_back(points.inputs(rows[1], family.along) - points.inputs(rows[0], family.along));
  }
  return steps.empty() ? 0 : median(std::move(steps));
}

}  // namespace

Search::Search(const Points& whole, const Points& points, const Family& family, SearchObserver observer)
    : along_(family.along), observer_(std::move(observer)) {
  const Index inputs = whole.inputs.cols();
  for (Index k = 0; k <= inputs; ++k) {
    const Vector all = k < inputs ? whole.inputs.col(k) : whole.values;
    const Vector fitted = k < inputs ? points.inputs.col(k) : points.values;
    const Vector extremes{{all.minCoeff(), all.maxCoeff()}};
    value_counts_.push_back(distinct_values(fitted).size());
    options_.emplace_back();
    const bool is_along = k == family.along || family.is_scattered;
    const auto first_step = is_along ? std::optional(usual_first_step(whole, family)) : std::nullopt;
    for (const Transform& transform :
         k < inputs ? input_transforms(all, first_step) : output_transforms(all)) {
      const Vector ends = transform(extremes);
      const double span = ends(1) - ends(0);
      if (transform != Transform{} && !std::isnormal(span)) continue;
      Option option{{k < inputs ? whole.input_names[k] : whole.output_name, transform, ends(0),
                     span == 0 ? 1 : 1 / span}};
      option.scaled = option.scaling(fitted);
      const std::vector<double> sorted = distinct_values(option.scaled);
      for (std::size_t i = 1; i < sorted.size(); ++i)
        option.widest_gap = std::max(option.widest_gap, sorted[i] - sorted[i - 1]);
      if (k == inputs) {
        const double slope = option.scaling.scale * (transform.power == 0 ? 1 : transform.power);
        const double count = fitted.size();
        option.log_stretch =
            (transform.log_stretch(fitted) / count + std::log(std::abs(slope))) * (count - 1);
      }
      options_.back().push_back(std::move(option));
    }
  }
}

const Search::Option& Search::option(std::size_t axis, const Transform& transform) const {
  return *std::ranges::find(options_[axis], transform,
                            [](const Option& each) { return each.scaling.transform; });
}

double Search::width(const Settings& settings, std::size_t input) const {
  return std::max(std::exp2(settings.log2_widths[input]),
                  option(input, settings.transforms[input]).widest_gap *
                      least_width_in_gaps(settings.kernels[input], value_counts_[input]));
}

double Search::surprise(const Settings& settings) const {
  if (observer_) observer_(settings);
  const std::size_t inputs = settings.transforms.size();
  const Option& output = option(inputs, settings.output);
  Matrix places(output.scaled.size(), inputs);
  for (std::size_t k = 0; k < inputs; ++k)
    places.col(k) = option(k, settings.transforms[k]).scaled / width(settings, k);
  return learn::surprise(settings.kernels, places, output.scaled, std::pow(10, settings.log10_ridge)) -
         output.log_stretch;
}

std::vector<Transform> Search::transforms(std::size_t axis) const {
  std::vector<Transform> all;
  for (const Option& each : options_[axis]) all.push_back(each.scaling.transform);
  return all;
}

Settings Search::first_guess() const {
  const std::size_t inputs = options_.size() - 1;
  Settings settings{{}, {}, learn::Kernels(inputs, Kernel::gaussian), std::vector<double>(inputs)};
  settings.kernels[along_] = Kernel::matern52;
  for (std::size_t k = 0; k < inputs; ++k) {
    const auto unevenness = [](const Option& each) {
      const double power = each.scaling.transform.power;
      return power == 1   ? each.widest_gap
             : power == 0 ? (each.scaling.transform.origin == 0 ? 1.3 : 3) * each.widest_gap
                          : HUGE_VAL;
    };
    settings.transforms.push_back(std::ranges::min_element(options_[k], {}, unevenness)->scaling.transform);
  }
  return settings;
}

Settings Search::moved(Settings settings, std::size_t axis, double size) const {
  const std::size_t inputs = settings.log2_widths.size();
  for (std::size_t k = 0; k < inputs; ++k) {
    if (axis == k || axis > inputs)
      settings.log2_widths[k] = std::min(std::log2(width(settings, k)) + size, most_log2_width);
  }
  if (axis >= inputs)
    settings.log10_ridge = std::clamp(settings.log10_ridge - 2 * size, least_log10_ridge, 1.0);
  return settings;
}

Settings Search::tuned(const Settings& settings) const {
  Settings best = settings;
  double least = surprise(best);
  std::vector<Settings> seen{best};
  const auto step = [&](std::size_t axis, double size) {
    const Settings next = moved(best, axis, size);
    if (std::ranges::count(seen, next) > 0) return false;
    const double tried = surprise(seen.emplace_back(next));
    if (!(tried < least - least_gain)) return false;
    best = next;
    least = tried;
    return true;
  };
  for (const double size : {1.0, 0.5}) {
    for (double before = NAN; before != least;) {
      before = least;
      for (std::size_t axis = 0; axis < best.log2_widths.size() + 2; ++axis) {
        while (step(axis, size) || step(axis, -size)) {
        }
      }
    }
  }
  return best;
}

Settings Search::tuned_afresh(const Settings& settings) const {
  std::pair best{HUGE_VAL, settings};
  for (const double log2_width : {2, 0, -2, -4}) {
    for (const double log10_ridge : {-3, -7, -11}) {
      Settings tried = settings;
      std::ranges::fill(tried.log2_widths, std::max(log2_width, -1.0));
      tried.log2_widths[along_] = log2_width;
      tried.log10_ridge = log10_ridge;
      if (const double value = surprise(tried); value < best.first) best = {value, tried};
    }
  }
  return tuned(best.second);
}

Model Search::frame(const Settings& settings) const {
  if (observer_) observer_(settings);
  const std::size_t inputs = settings.transforms.size();
  Model model{.output = option(inputs, settings.output).scaling};
  for (std::size_t k = 0; k < inputs; ++k) {
    model.inputs.push_back(option(k, settings.transforms[k]).scaling);
    model.inputs.back().scale /= width(settings, k);
  }
  return model;
}

}  // namespace heavyspot::chart
