#include "rotor/modes.h"

#include <fmt/core.h>

#include <algorithm>

namespace heavyspot {
namespace {

/// <a, b> over the forward circles less the same over the backward ones, for every freedom.
Phasor whirl_product(const ComplexVector& a, const ComplexVector& b) {
  Phasor sum;
  for (Index i = 0; i < a.size(); i += 2) sum += std::conj(a[i]) * b[i + 1] - std::conj(a[i + 1]) * b[i];
  return Phasor(0, 1) * sum;
}

/// Any blend of two equal modes is a mode. This picks the most backward and the most forward blend, which
/// are the two that part as the speed rises.
void separate_whirls(ComplexVector& first, ComplexVector& second) {
  first.normalize();
  second -= first * first.dot(second);
  second.normalize();
  const Phasor across = whirl_product(first, second);
  const double gap = (whirl_product(first, first) - whirl_product(second, second)).real();
  const double turn = std::atan2(2 * std::abs(across), gap) / 2;
  second *= std::polar(1.0, -std::arg(across));
  const ComplexVector forward = std::cos(turn) * first + std::sin(turn) * second;
  first = std::cos(turn) * second - std::sin(turn) * first;
  second = forward;
}

Mode mode_from(const Root& root, const RotorModel& model) {
  Mode mode{root.eigenvalue};
  // Rounding must not make an undamped mode unstable.
  if (std::abs(mode.damping_ratio()) < 1e-6) mode.eigenvalue.real(0);
  const Mesh& mesh = model.mesh();
  double forward = 0;
  double backward = 0;
  for (std::size_t node = 0; node < mesh.nodes().size(); ++node) {
    const Orbit& orbit = mode.shape.emplace_back(root.shape.segment<2>(2 * mesh.node_freedom(node)));
    forward += std::norm(forward_part(orbit));
    backward += std::norm(backward_part(orbit));
  }
  for (std::size_t i = 0; i < model.rotor().pedestals.size(); ++i) {
    mode.shape.emplace_back(root.shape.segment<2>(2 * mesh.pedestal_freedom(i)));
  }
  mode.forward_share = forward / (forward + backward);
  const Orbit largest = std::ranges::max(mode.shape, {}, major_axis);
  const double phase = std::arg(largest.x() * largest.x() + 0.999 * largest.y() * largest.y()) / 2;
  const Phasor scale = std::polar(1 / major_axis(largest), -phase);
  for (Orbit& orbit : mode.shape) orbit *= scale;
  return mode;
}

double highest_undamped(const ModeSet& set) {
  double highest = 0;
  for (const Mode& mode : set.modes) highest = std::max(highest, std::abs(mode.eigenvalue));
  return highest;
}

}  // namespace

Whirl Mode::whirl() const {
  if (std::abs(forward_share - 0.5) < 0.05) return Whirl::mixed;
  return forward_share > 0.5 ? Whirl::forward : Whirl::backward;
}

ModeSet ModeFinder::at(double speed, int count) {
  model_.assemble(speed, equations_);
  // An even count keeps two equal modes together.
  std::vector<Root> roots = roots_.lowest(equations_, count + count % 2);
  ModeSet set{speed};
  for (std::size_t i = 0; i < roots.size() && std::ssize(set.modes) < count; ++i) {
    const Phasor eigenvalue = roots[i].eigenvalue;
    if (eigenvalue.imag() <= least_frequency) {
      set.diverges = set.diverges || eigenvalue.real() > least_frequency;
      continue;
    }
    if (i + 1 < roots.size() &&
        std::abs(roots[i + 1].eigenvalue - eigenvalue) < 1e-7 * std::abs(eigenvalue)) {
      separate_whirls(roots[i].shape, roots[i + 1].shape);
      roots[i + 1].eigenvalue = eigenvalue;
    }
    (swings(eigenvalue) ? set.modes : set.nearly_overdamped).push_back(mode_from(roots[i], model_));
  }
  std::ranges::stable_sort(set.modes, {}, &Mode::frequency);
  return set;
}

ModeSet ModeFinder::up_to(double frequency, double speed, int least_count, int most_count) {
  for (int count = least_count;; count = std::min(count + 2 * (count / 4 + 1), most_count)) {
    ModeSet set = at(speed, count);
    if (highest_undamped(set) >= frequency || std::ssize(set.modes) < count || count >= most_count)
      return set;
  }
}

RotorModel model_for_modes(const Rotor& rotor, double speed, int count) {
  MeshOptions options{.tolerance = 1e-4, .least_elements = std::max(count + 4, 24)};
  RotorModel coarse(rotor, options);
  if (rotor.keeps_mesh) return coarse;
  // A coarse mesh is too stiff, so it errs towards a finer one.
  options.top_frequency = highest_undamped(ModeFinder(coarse).at(speed, count));
  return {rotor, options};
}

Warnings check_stability(const ModeSet& set) {
  const double speed_rpm = rpm({set.speed});
  if (set.diverges) {
    return {{code::unstable, fmt::format("the rotor is unstable at {:.0f} rpm: it moves off centre without "
                                         "oscillating. Look for a negative stiffness or a buckling load",
                                         speed_rpm)}};
  }
  const auto mode = std::ranges::min_element(set.modes, {}, &Mode::log_dec);
  if (mode == set.modes.end() || !mode->is_unstable()) return {};
  return {{code::unstable,
           fmt::format(
               "the rotor is unstable at {:.0f} rpm: its {} mode at {:.1f} Hz grows (log decrement "
               "{:.3g}), and balancing cannot cure that. It needs more damping or less cross-coupling",
               speed_rpm, name_of(mode->whirl(), whirl_names), mode->frequency() / two_pi, mode->log_dec())}};
}

Warnings check_stability(const RotorModel& model, double least_speed, double most_speed) {
  const int steps = least_speed == most_speed ? 0 : 4;
  ModeFinder finder(model);
  Warnings warnings;
  for (int k = 0; k <= steps && warnings.empty(); ++k) {
    warnings =
        check_stability(finder.up_to(2 * most_speed, std::lerp(least_speed, most_speed, k / 4.0), 6, 20));
  }
  return warnings;
}

}  // namespace heavyspot
