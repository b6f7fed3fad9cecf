#include "balance/run_up/parameters.h"

#include <algorithm>

#include "balance/solve/cholesky.h"
#include "core/statistics.h"

namespace heavyspot::run_up {
namespace {

/// Standard deviations: of the parameter alone, with the others of its family on the same item, and with its
/// whole family.
struct Prior {
  enum class Family {
    none,
    stiffness,
    unknown_stiffness,
    unknown_mount,
    damping,
    unknown_damping,
    support_mass,
    pedestal_mass
  };

  Parameter parameter;
  double own = 0;
  double of_item = 0;
  double of_family = 0;
  Family family = Family::none;
};
using Family = Prior::Family;

void add_support_priors(const Support& support, std::size_t i, std::vector<Prior>& priors) {
  for (const Kind kind : {Kind::stiffness_x, Kind::stiffness_y}) {
    priors.push_back(support.stiffness_given
                         ? Prior{{kind, i}, 0.35, 0.2, 0.3, Family::stiffness}
                         : Prior{{kind, i},
                                 0.4,
                                 0.4,
                                 support.on || support.carries ? 1.2 : 2,
                                 support.carries ? Family::unknown_mount : Family::unknown_stiffness});
  }
  for (const Kind kind : {Kind::damping_x, Kind::damping_y}) {
    priors.push_back(support.damping_given ? Prior{{kind, i}, 0.5, 0.4, 0.7, Family::damping}
                                           : Prior{{kind, i}, 0.5, 0.5, 1.5, Family::unknown_damping});
  }
  if (support.carries || support.kind == Support::Kind::seal) return;
  if (!support.on) priors.push_back({{Kind::support_mass, i}, 1.5, 0, 1.5, Family::support_mass});
  for (const auto& [kind, deviation] : {std::pair{Kind::stiffness_slope_x, 0.3},
                                        {Kind::stiffness_slope_y, 0.3},
                                        {Kind::damping_slope, 0.5},
                                        {Kind::stiffness_xy, 0.1},
                                        {Kind::stiffness_yx, 0.1},
                                        {Kind::cross_slope, 0.15},
                                        {Kind::cross_damping, 0.15}}) {
    priors.push_back({{kind, i}, deviation});
  }
}

std::vector<Prior> priors_of(const Rotor& rotor, std::size_t sensors, const CalibrationErrors& errors) {
  std::vector<Prior> priors{{{Kind::shaft_stiffness}, 0.1}, {{Kind::shaft_damping}, 1.5}};
  for (std::size_t i = 0; i < rotor.supports.size(); ++i) add_support_priors(rotor.supports[i], i, priors);
  for (std::size_t i = 0; i < rotor.pedestals.size(); ++i) {
    // Whoever cannot say how stiff a pedestal is has only guessed at how much of it moves.
    priors.push_back(rotor.supports[mount_of(rotor, i)].stiffness_given
                         ? Prior{{Kind::pedestal_mass, i}, 0.3}
                         : Prior{{Kind::pedestal_mass, i}, 0.5, 0, 1, Family::pedestal_mass});
  }
  for (std::size_t i = 0; i < rotor.discs.size(); ++i) {
    priors.push_back({{Kind::disc_mass, i}, errors.mass});
    priors.push_back({{Kind::disc_inertia, i}, 0.03 + errors.mass});
  }
  for (std::size_t i = 0; i < sensors; ++i) {
    priors.push_back({{Kind::gain, i}, errors.gain});
    priors.push_back({{Kind::direction, i}, errors.sensor_angle});
  }
  std::erase_if(priors, [](const Prior& prior) { return prior.own == 0; });
  std::ranges::stable_sort(priors, {}, [](const Prior& prior) { return prior.parameter.kind; });
  return priors;
}

}  // namespace

Parameters::Parameters(const Rotor& rotor, std::size_t sensors, const CalibrationErrors& errors) {
  const std::vector<Prior> priors = priors_of(rotor, sensors, errors);
  const Index count = std::ssize(priors);
  root_.setZero(count, count);
  for (Index i = 0; i < count; ++i) {
    const auto& [parameter, own, of_item, of_family, family] = priors[i];
    list_.push_back(parameter);
    std::vector<Index>& places = places_[static_cast<std::size_t>(parameter.kind)];
    places.resize(parameter.item + 1, -1);
    places.back() = i;
    for (Index j = 0; j <= i; ++j) {
      if (priors[j].family != family) continue;
      root_(i, j) = square(of_family) + (priors[j].parameter.item == parameter.item ? square(of_item) : 0);
    }
    root_(i, i) += square(own);
  }
  factor_semidefinite(root_);
  precision_ = inverse_of_factored(root_);
}

Index Parameters::count_before(Kind kind) const {
  return std::ranges::lower_bound(list_, kind, {}, &Parameter::kind) - list_.begin();
}

Index Parameters::place(Kind kind, std::size_t item) const {
  const std::vector<Index>& places = places_[static_cast<std::size_t>(kind)];
  return item < places.size() ? places[item] : -1;
}

double Parameters::value(const Vector& x, Kind kind, std::size_t item) const {
  return has(kind, item) ? x(place(kind, item)) : 0;
}

}  // namespace heavyspot::run_up
