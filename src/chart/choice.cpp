#include "chart/choice.h"

#include <algorithm>

#include "core/parallel.h"

namespace heavyspot::chart {
namespace {

using learn::Kernel;

/// In doubt, which is a logarithm, so that this is 3 %.
constexpr double least_improvement = 0.03;
/// Every transform of x and of the value is tuned once. Otherwise only so many are, the best as they stand.
constexpr std::size_t rivals_tuned = 2;

/// What a transform must gain. A power below 1 along the curves claims that they steepen within their first
/// step, where no point can confirm it.
double price_of(const Transform& transform, bool is_along) {
  if (transform == Transform{}) return 0;
  if (!is_along || transform.power == 0 || transform.power > 1) return 0.08;
  return transform == Transform{0.5} ? 0.25 : 0.7;
}

class Chooser {
 public:
  Chooser(const Search& search, const Validator& validator, const Settings& start, const Family& family)
      : search_(search), validator_(validator), family_(family), best_(judged(start)) {}

  Validated choose() && {
    const std::size_t inputs = best_.settings.transforms.size();
    std::vector<std::function<bool()>> aspects{[&] { return choose_transform(family_.along); },
                                               [&] { return choose_transform(inputs); },
                                               [&] { return choose_kernel(family_.along); }};
    for (const Index k : family_.across) {
      aspects.emplace_back([this, k] { return choose_transform(k); });
      if (search_.value_count(k) > 3) aspects.emplace_back([this, k] { return choose_kernel(k); });
    }
    for (std::size_t turn = 0, settled = 0; settled < aspects.size() && turn < 3 * aspects.size(); ++turn)
      settled = aspects[turn % aspects.size()]() ? 1 : settled + 1;
    // So few points could be tuned to no error at all, which would mean nothing.
    if (best_.point_errors.size() < few_points) return std::move(best_);
    for (const double size : {1.0, 0.5}) {
      for (std::size_t axis = 0; axis < inputs + 2; ++axis) {
        while (take_best(2, [&](std::size_t way) {
          return validator_(search_.moved(best_.settings, axis, way == 0 ? size : -size));
        })) {
        }
      }
    }
    return std::move(best_);
  }

 private:
  [[nodiscard]] double priced_doubt(const Validated& fit) const {
    double sum = fit.doubt + price_of(fit.settings.output, false);
    for (Index k = 0; k < std::ssize(fit.settings.transforms); ++k)
      sum += price_of(fit.settings.transforms[k], k == family_.along);
    return sum;
  }

  /// The likelihood prefers narrower units than are best for bridging gaps, so wider ones are tried too.
  [[nodiscard]] Validated judged(const Settings& tuned) const {
    Validated fit = validator_(tuned);
    std::vector<Index> axes = family_.across;
    axes.push_back(std::ssize(tuned.transforms) + 1);
    for (const Index k : axes) {
      while (true) {
        Validated wider = validator_(search_.moved(fit.settings, k, 1));
        if (!(wider.doubt < fit.doubt - least_improvement)) break;
        fit = std::move(wider);
      }
    }
    return fit;
  }

  bool take_best(std::size_t count, const std::function<Validated(std::size_t)>& rival) {
    std::vector<Validated> rivals(count);
    parallel_for(count, [&](std::size_t i) { rivals[i] = rival(i); });
    const auto first =
        std::ranges::min_element(rivals, {}, [&](const Validated& each) { return priced_doubt(each); });
    if (first == rivals.end() || !(priced_doubt(*first) < priced_doubt(best_) - least_improvement))
      return false;
    best_ = std::move(*first);
    return true;
  }

  bool choose_transform(std::size_t axis) {
    std::vector<std::pair<double, Settings>> rivals;
    for (const Transform& transform : search_.transforms(axis)) {
      Settings rival = best_.settings;
      (axis < rival.transforms.size() ? rival.transforms[axis] : rival.output) = transform;
      if (rival != best_.settings) rivals.emplace_back(0, std::move(rival));
    }
    if (std::ranges::count(family_.across, axis) == 0 && !has_tried_[axis]) {
      has_tried_[axis] = true;
      return take_best(rivals.size(), [&](std::size_t i) { return judged(search_.tuned(rivals[i].second)); });
    }
    parallel_for(rivals.size(),
                 [&](std::size_t i) { rivals[i].first = priced_doubt(validator_(rivals[i].second)); });
    std::ranges::stable_sort(rivals, {}, &std::pair<double, Settings>::first);
    return take_best(std::min(rivals.size(), rivals_tuned),
                     [&](std::size_t i) { return judged(search_.tuned(rivals[i].second)); });
  }

  bool choose_kernel(std::size_t input) {
    const std::size_t count = learn::kernel_names.size();
    return take_best(count - 1, [&](std::size_t i) {
      Settings rival = best_.settings;
      rival.kernels[input] =
          static_cast<Kernel>((static_cast<std::size_t>(rival.kernels[input]) + 1 + i) % count);
      return judged(search_.tuned_afresh(rival));
    });
  }

  const Search& search_;
  const Validator& validator_;
  const Family& family_;
  Validated best_;
  std::array<bool, learn::most_radial_inputs + 1> has_tried_{};
};

}  // namespace

Validated choose_settings(const Search& search, const Validator& validator, const Settings& start,
                          const Family& family) {
  return Chooser(search, validator, start, family).choose();
}

}  // namespace heavyspot::chart
