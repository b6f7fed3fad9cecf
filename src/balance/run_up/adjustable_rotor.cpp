#include "balance/run_up/adjustable_rotor.h"

#include <algorithm>
#include <cmath>

#include "core/statistics.h"
#include "signal/calibration.h"

namespace heavyspot::run_up {
namespace {

constexpr double support_mass_share = 0.01;
/// Twice the shaft's own damping ratio for a mode at the top speed.
constexpr double shaft_loss = 0.002;
constexpr std::size_t table_speeds = 5;

double direct_size(const Eigen::Matrix2d& terms) { return std::sqrt(std::abs(terms(0, 0) * terms(1, 1))); }

/// The x and y of a motion at each step.
ComplexMatrix along(const Vector& shape, const ComplexMatrix& q) {
  ComplexMatrix motion = ComplexMatrix::Zero(2, q.cols());
  for (Index c = 0; c < shape.size(); ++c) {
    if (shape(c) != 0) motion += shape(c) * q.middleRows<2>(2 * c);
  }
  return motion;
}

ComplexMatrix in_both_planes(const Matrix& planar, const ComplexMatrix& q) {
  ComplexMatrix product(q.rows(), q.cols());
  for (Index k = 0; k < q.cols(); ++k) {
    Eigen::Matrix4Xd::Map(reinterpret_cast<double*>(product.col(k).data()), 4, planar.rows()).noalias() =
        Eigen::Matrix4Xd::Map(reinterpret_cast<const double*>(q.col(k).data()), 4, planar.rows())
            .lazyProduct(planar);
  }
  return product;
}

/// The derivative of a support's force by one of its parameters. `given` are its coefficients in the start
/// model.
Orbit support_force_change(Kind kind, const Dynamics::Spring& spring, const Dynamics::Spring& given, double v,
                           const Orbit& stretch, const Orbit& rate) {
  const Orbit elastic = spring.stiffness * stretch;
  const Orbit viscous = spring.damping * rate;
  // The size of a cross term in each row, with that row's factor.
  const auto cross = [](const Eigen::Matrix2d& now, const Eigen::Matrix2d& start,
                        const Orbit& motion) -> Orbit {
    const double size = direct_size(start);
    if (size == 0) return Orbit::Zero();
    return {size * now(0, 0) / start(0, 0) * motion.y(), size * now(1, 1) / start(1, 1) * motion.x()};
  };
  switch (kind) {
    case Kind::stiffness_x: return {elastic.x(), 0};
    case Kind::stiffness_y: return {0, elastic.y()};
    case Kind::damping_x: return {viscous.x(), 0};
    case Kind::damping_y: return {0, viscous.y()};
    case Kind::stiffness_slope_x: return {v * elastic.x(), 0};
    case Kind::stiffness_slope_y: return {0, v * elastic.y()};
    case Kind::damping_slope: return v * viscous;
    case Kind::cross_damping: return cross(spring.damping, given.damping, rate);
    default: break;
  }
  const Orbit coupled = cross(spring.stiffness, given.stiffness, stretch);
  if (kind == Kind::cross_slope) return {v * coupled.x(), -v * coupled.y()};
  return kind == Kind::stiffness_xy ? Orbit(coupled.x(), 0) : Orbit(0, coupled.y());
}

}  // namespace

AdjustableRotor::AdjustableRotor(Rotor start, SpeedRange swept, std::size_t sensors,
                                 const CalibrationErrors& errors)
    : swept_(swept),
      start_(std::move(start)),
      mass_(mass_properties(start_).mass),
      reduced_(start_, {.top_speed = swept.most}),
      parameters_(start_, sensors, errors) {}

AdjustableRotor::SupportValues AdjustableRotor::values_of(const Vector& x, std::size_t support) const {
  SupportValues values{};
  for (std::size_t k = 0; k < kind_count; ++k)
    values[k] = parameters_.value(x, static_cast<Kind>(k), support);
  return values;
}

Dynamics::Spring AdjustableRotor::spring(std::size_t support, const SupportValues& values,
                                         double speed) const {
  const auto of = [&](Kind kind) { return values[static_cast<std::size_t>(kind)]; };
  const double v = centred(speed);
  auto [stiffness, damping, mass] = start_.supports[support].coefficients.at(speed);
  stiffness +=
      direct_size(stiffness) * Eigen::Matrix2d{{0, of(Kind::stiffness_xy) + v * of(Kind::cross_slope)},
                                               {of(Kind::stiffness_yx) - v * of(Kind::cross_slope), 0}};
  damping += direct_size(damping) * of(Kind::cross_damping) * Eigen::Matrix2d{{0, 1}, {1, 0}};
  stiffness.row(0) *= std::exp(of(Kind::stiffness_x) + v * of(Kind::stiffness_slope_x));
  stiffness.row(1) *= std::exp(of(Kind::stiffness_y) + v * of(Kind::stiffness_slope_y));
  damping.row(0) *= std::exp(of(Kind::damping_x) + v * of(Kind::damping_slope));
  damping.row(1) *= std::exp(of(Kind::damping_y) + v * of(Kind::damping_slope));
  return {stiffness, damping};
}

double AdjustableRotor::added_mass(const Vector& x, std::size_t support) const {
  if (!parameters_.has(Kind::support_mass, support)) return 0;
  return support_mass_share * mass_ * std::exp(parameters_.value(x, Kind::support_mass, support));
}

double AdjustableRotor::shaft_damping(const Vector& x) const {
  return shaft_loss / swept_.most * std::exp(parameters_.value(x, Kind::shaft_damping));
}

/// Its supports have only their masses.
Rotor AdjustableRotor::with_masses(const Vector& x) const {
  const auto factor = [&](Kind kind, std::size_t item) { return std::exp(parameters_.value(x, kind, item)); };
  Rotor rotor = start_;
  for (std::size_t i = 0; i < rotor.discs.size(); ++i) {
    rotor.discs[i].mass *= factor(Kind::disc_mass, i);
    rotor.discs[i].polar_inertia *= factor(Kind::disc_inertia, i);
    rotor.discs[i].diametral_inertia *= factor(Kind::disc_inertia, i);
  }
  for (std::size_t i = 0; i < rotor.pedestals.size(); ++i)
    rotor.pedestals[i].mass *= factor(Kind::pedestal_mass, i);
  for (std::size_t i = 0; i < rotor.supports.size(); ++i) {
    Support& support = rotor.supports[i];
    support.housing_mass += added_mass(x, i);
    support.coefficients = Coefficients{.mass = support.coefficients.at(swept_.most / 2).mass};
  }
  return rotor;
}

Rotor AdjustableRotor::updated(const Vector& x) const {
  Rotor rotor = with_masses(x);
  const double factor = std::exp(parameters_.value(x, Kind::shaft_stiffness));
  for (ShaftSection& section : rotor.sections) {
    section.material.youngs_modulus *= factor;
    section.material.shear_modulus *= factor;
    section.axial_force *= factor;
    section.stiffness_damping = (section.stiffness_damping + shaft_damping(x)) / factor;
  }
  const std::vector<double> speeds =
      SpeedRange{std::min(swept_.least, swept_.most / 2), swept_.most}.evenly(table_speeds);
  for (std::size_t i = 0; i < rotor.supports.size(); ++i) {
    Support& support = rotor.supports[i];
    std::vector<Coefficients> rows;
    for (const double speed : speeds) {
      const auto [stiffness, damping] = spring(i, values_of(x, i), speed);
      rows.push_back({stiffness, damping, support.coefficients.rows()[0].mass});
    }
    support.coefficients = {speeds, rows};
    support.stiffness_given = support.damping_given = true;
  }
  return rotor;
}

Dynamics AdjustableRotor::dynamics(const Vector& x, const Timeline& timeline) const {
  const Rotor rotor = with_masses(x);
  Dynamics dynamics{reduced_.equations(rotor, 0, std::exp(parameters_.value(x, Kind::shaft_stiffness)))};
  dynamics.gyroscopic = reduced_.equations(rotor, 1).damping - dynamics.at_rest.damping;
  add_in_both_planes(reduced_.shaft().stiffness, shaft_damping(x) * Eigen::Matrix2d::Identity(),
                     dynamics.at_rest.damping);
  for (std::size_t i = 0; i < rotor.supports.size(); ++i) {
    const Vector stretch = reduced_.project(reduced_.mesh().stretch(rotor.supports[i]));
    Dynamics::Support& support = dynamics.supports.emplace_back();
    support.stretch = stretch.array().round();  // Each support has coordinates of its own.
    const SupportValues values = values_of(x, i);
    support.springs.reserve(timeline.steps.size());
    for (const Step& step : timeline.steps) support.springs.push_back(spring(i, values, step.speed));
  }
  return dynamics;
}

std::vector<Load> AdjustableRotor::derivative_loads(const Vector& x, Index count, const Dynamics& dynamics,
                                                    const Timeline& timeline,
                                                    const EnvelopeMotion& motion) const {
  const Rotor rotor = with_masses(x);
  const auto inertia_load = [&](const Vector& shape, const Eigen::Vector2d& mass) {
    return Load{shape, (-mass).asDiagonal() * along(shape, motion[2])};
  };
  const auto tilt_load = [&](const Disc& disc) {
    Load load = inertia_load(tilt_of(disc), Eigen::Vector2d::Constant(disc.diametral_inertia));
    const ComplexMatrix rate = along(load.shape, motion[1]);
    for (Index k = 0; k < rate.cols(); ++k)
      load.history.col(k) -= timeline.steps[k].speed * disc.polar_inertia * Orbit(rate(1, k), -rate(0, k));
    return load;
  };
  const auto support_load = [&](Kind kind, std::size_t i) {
    const auto& [shape, springs] = dynamics.supports[i];
    Load load{shape, along(shape, motion[0])};
    const ComplexMatrix rate = along(shape, motion[1]);
    const bool is_cross = kind >= Kind::stiffness_xy;
    for (Index k = 0; k < rate.cols(); ++k) {
      const double speed = timeline.steps[k].speed;
      const Coefficients given = is_cross ? start_.supports[i].coefficients.at(speed) : Coefficients{};
      load.history.col(k) = -support_force_change(kind, springs[k], {given.stiffness, given.damping},
                                                  centred(speed), load.history.col(k), rate.col(k));
    }
    return load;
  };
  const auto load_of = [&](Kind kind, std::size_t i) -> Load {
    const Matrix& shaft = reduced_.shaft().stiffness;
    switch (kind) {
      case Kind::shaft_stiffness:
        return {{}, in_both_planes(-std::exp(parameters_.value(x, kind)) * shaft, motion[0])};
      case Kind::shaft_damping: return {{}, in_both_planes(-shaft_damping(x) * shaft, motion[1])};
      case Kind::support_mass:
        return inertia_load(dynamics.supports[i].stretch, Eigen::Vector2d::Constant(added_mass(x, i)));
      case Kind::pedestal_mass:
        return inertia_load(reduced_.project(Shape::of(reduced_.mesh().pedestal_freedom(i))),
                            rotor.pedestals[i].mass);
      case Kind::disc_mass:
        return inertia_load(deflection_at(rotor.discs[i].position),
                            Eigen::Vector2d::Constant(rotor.discs[i].mass));
      case Kind::disc_inertia: return tilt_load(rotor.discs[i]);
      default: return support_load(kind, i);
    }
  };
  std::vector<Load> loads;
  for (Index p = 0; p < std::min(count, parameters_.count_before(Kind::gain)); ++p)
    loads.push_back(load_of(parameters_.list()[p].kind, parameters_.list()[p].item));
  return loads;
}

Vector AdjustableRotor::deflection_at(double position) const {
  return reduced_.project(reduced_.mesh().deflection(position));
}

Vector AdjustableRotor::tilt_of(const Disc& disc) const {
  return reduced_.project(Shape::of(reduced_.mesh().freedom_near(disc.position) + 1));
}

Readout AdjustableRotor::readout(const Pickup& pickup) const {
  const Pickup of_displacement{pickup.position, pickup.direction, Dimension::length, pickup.target};
  return {reduced_.reading(of_displacement, start_, 0).real(),
          derivatives_between(Dimension::length, pickup.reads).value()};
}

ComplexMatrix unbalance_history(const Timeline& timeline) {
  ComplexMatrix history(2, timeline.steps.size());
  for (Index k = 0; k < history.cols(); ++k)
    history.col(k) = forward_circle({square(timeline.steps[k].speed), -timeline.steps[k].acceleration});
  return history;
}

}  // namespace heavyspot::run_up
