#include "balance/one_run/free_rotor.h"

#include <algorithm>

#include "balance/one_run/sites.h"
#include "core/statistics.h"

namespace heavyspot::one_run {
namespace {

using model_based::Setup;

/// A bearing of unknown stiffness is taken as so many times stiffer than the whole support.
constexpr double bearing_to_support = 5;

/// A support at which an unknown force acts, with its likely sizes as shares of the measured forces.
struct Cut {
  std::size_t support = 0;
  double forward = 0;
  double backward = 0;
};

// Under a sensor the forward force is free. The backward one says how far the orbit may be from a circle,
// which matters only to the gyroscopic moments when a single direction is measured.
std::vector<Cut> cuts_of(const Rotor& rotor) {
  std::vector<Cut> cuts;
  for (const double position : bearing_positions(rotor)) {
    const std::size_t under = supports_under(rotor, position).front();
    if (std::ranges::count(cuts, under, &Cut::support) == 0) cuts.push_back({under, 30, 0.5});
    const std::size_t bearing = bearings_at(rotor, position).front();
    const double share = rotor.supports[bearing].stiffness_given ? 0.5 : 1;
    if (std::ranges::count(cuts, bearing, &Cut::support) == 0) cuts.push_back({bearing, share, share / 2});
  }
  return cuts;
}

/// Soft enough for its damper to take the peak off every mode, but not so soft that digits are lost.
Coefficients stand_in(const Rotor& rotor, const SteadyRun& run) {
  const double inertia = mass_properties(rotor).mass * square(run.speed);
  const double stiffness = std::clamp(inertia / 4, run.stiffness / 100, run.stiffness / 2);
  return isotropic(stiffness, stiffness / run.speed);
}

/// The shaft's matrix times the motion in both planes.
ComplexVector in_each_plane(const BandMatrix& matrix, const ComplexVector& motion) {
  const Matrix parts =
      Matrix::Map(reinterpret_cast<const double*>(motion.data()), 4, matrix.size()).transpose();
  const Matrix product = (matrix * parts).transpose();
  return ComplexVector::Map(reinterpret_cast<const Phasor*>(product.data()), motion.size());
}

std::vector<Lump> housing_lumps(const RotorModel& model, double speed) {
  Rotor housings{.supports = model.rotor().supports, .pedestals = model.rotor().pedestals};
  for (Support& support : housings.supports) support.coefficients = {};
  return model.mesh().lumps(housings, speed);
}

}  // namespace

void set_under(Rotor& rotor, double position, const Coefficients& coefficients) {
  const std::vector<std::size_t> supports = supports_under(rotor, position);
  for (const std::size_t i : supports) {
    rotor.supports[i].coefficients =
        Coefficients{coefficients.stiffness / supports.size(), coefficients.damping / supports.size()};
  }
}

Rotor doubted_rotor(const Setup& setup, const SteadyRun& run, const Vector& doubts) {
  Rotor rotor = setup.rotor;
  const Vector factors = doubts.array().exp();
  for (ShaftSection& section : rotor.sections) {
    section.material.density *= factors(all_masses);
    section.material.youngs_modulus *= factors(bending);
    section.material.shear_modulus *= factors(bending);
    section.mass_damping += doubts(drag) * run.speed;
  }
  for (std::size_t j = 0; j < rotor.discs.size(); ++j) {
    Disc& disc = rotor.discs[j];
    for (double* value : {&disc.mass, &disc.polar_inertia, &disc.diametral_inertia})
      *value *= factors(all_masses) * factors(first_disc + j);
    disc.mass_damping += doubts(drag) * run.speed;
  }
  for (Pedestal& pedestal : rotor.pedestals) pedestal.mass *= factors(housings);
  for (Support& support : rotor.supports) {
    support.housing_mass *= factors(housings);
    if (!support.stiffness_given && support.kind == Support::Kind::bearing)
      support.coefficients = isotropic(bearing_to_support * run.stiffness, 0);
    support.stiffness_given = true;
  }
  for (const double position : bearing_positions(rotor))
    set_under(rotor, position, stand_in(setup.rotor, run));
  return rotor;
}

MeshOptions mesh_for(const Setup& setup, const SteadyRun& run) {
  return {.top_frequency = run.speed, .tolerance = 2e-4, .stations = plane_positions(setup)};
}

Vector FreeRotor::likely_forces(const Setup& setup, const SteadyRun& run) {
  const std::vector<Cut> cuts = cuts_of(setup.rotor);
  Vector sizes(2 * cuts.size());
  for (std::size_t k = 0; k < cuts.size(); ++k) sizes.segment<2>(2 * k) << cuts[k].forward, cuts[k].backward;
  return run.force * sizes;
}

FreeRotor::FreeRotor(const Setup& setup, const SteadyRun& run, const std::vector<double>& sites,
                     const Vector& doubts)
    : speed_(run.speed),
      model_(doubted_rotor(setup, run, doubts), mesh_for(setup, run)),
      solver_(model_),
      taps_(2 * setup.pickups.size()) {
  const Rotor& rotor = model_.rotor();
  const Mesh& mesh = model_.mesh();
  solver_.set_speed(speed_);
  const std::vector<Cut> cuts = cuts_of(rotor);
  const Index count = std::ssize(sites) + 2 * std::ssize(cuts);
  motions_.resize(model_.size(), count);
  outputs_.setZero(std::ssize(taps_), count);
  Index load = 0;
  for (const double site : sites)
    motions_.col(load++) = solver_.solve(unbalance_load(mesh, {{site, square(speed_)}}));
  for (const Cut& cut : cuts) {
    for (const Orbit& force : {forward_circle(1), Orbit(forward_circle(1).conjugate())}) {
      ComplexVector all = ComplexVector::Zero(model_.size());
      add_force(mesh.stretch(rotor.supports[cut.support]), force, all);
      motions_.col(load++) = solver_.solve(std::move(all));
    }
  }
  for (const std::size_t s : run.sensors) {
    const Pickup& pickup = setup.pickups[s];
    taps_[s] = taps_of(pickup, rotor, mesh, speed_);
    if (!reads_force(pickup)) continue;
    taps_[setup.pickups.size() + s] = {
        {taps_[s].front().shape, {std::cos(pickup.direction), std::sin(pickup.direction)}}};
    // The sensor carries the unknown forces at its cut as well as the spring's.
    const Index cut =
        std::ranges::find(cuts, supports_under(rotor, pickup.position).front(), &Cut::support) - cuts.begin();
    outputs_.row(s).segment<2>(sites.size() + 2 * cut) << std::polar(1.0, -pickup.direction),
        std::polar(1.0, pickup.direction);
  }
  for (load = 0; load < count; ++load) outputs_.col(load) += read(motions_.col(load));
}

ComplexVector FreeRotor::read(const ComplexVector& motion) const {
  ComplexVector values = ComplexVector::Zero(std::ssize(taps_));
  for (Index i = 0; i < values.size(); ++i) {
    for (const Tap& tap : taps_[i])
      values(i) += tap.at(speed_).cwiseProduct(motion_of(tap.shape, motion)).sum();
  }
  return values;
}

ComplexVector FreeRotor::force_of(const std::vector<Lump>& lumps, const ComplexVector& motion) const {
  ComplexVector force = ComplexVector::Zero(motion.size());
  for (const auto& [shape, coefficients] : lumps) {
    const Eigen::Matrix2cd per_motion =
        square(speed_) * coefficients.mass - Phasor(0, speed_) * coefficients.damping;
    add_force(shape, per_motion * motion_of(shape, motion), force);
  }
  return force;
}

// A little more of a part is a little more of the force that it exerts.
ComplexMatrix FreeRotor::by_doubts(const ComplexVector& loads) const {
  const Mesh& mesh = model_.mesh();
  const std::vector<Disc>& discs = model_.rotor().discs;
  const ComplexVector motion = motions_.lazyProduct(loads);
  const auto effect = [&](const ComplexVector& force) { return read(solver_.solve(force)); };
  ComplexMatrix changes(outputs_.rows(), first_disc + std::ssize(discs));
  changes.col(all_masses) = effect(square(speed_) * in_each_plane(mesh.shaft().mass, motion));
  changes.col(bending) = effect(-in_each_plane(mesh.shaft().stiffness, motion));
  changes.col(housings) = effect(force_of(housing_lumps(model_, speed_), motion));
  for (std::size_t j = 0; j < discs.size(); ++j) {
    changes.col(first_disc + j) = effect(force_of(mesh.lumps({.discs{discs[j]}}, speed_), motion));
    changes.col(all_masses) += changes.col(first_disc + j);
  }
  changes.col(drag) = Phasor(0, -1) * changes.col(all_masses);
  return changes;
}

}  // namespace heavyspot::one_run
