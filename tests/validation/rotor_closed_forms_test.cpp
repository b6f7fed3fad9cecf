#include <gtest/gtest.h>

#include "core/statistics.h"
#include "rotor/integrator.h"
#include "rotor/studies.h"
#include "support/phasor_matchers.h"
#include "support/rotors.h"

namespace heavyspot {
namespace {

constexpr double pinned_stiffness = 1e13;

Rotor pinned_shaft(double length, double diameter) {
  return {.sections = {plain_section(length, diameter)},
          .supports = {plain_bearing(0, pinned_stiffness), plain_bearing(length, pinned_stiffness)}};
}

/// A point mass midway along a weightless shaft, with a damper beside it.
struct Jeffcott {
  double mass = 2;
  double damping = 30;
  double stiffness = 48 * test_steel.youngs_modulus * (pi * 1e-8 / 64) / std::pow(0.4, 3);
  double natural = std::sqrt(stiffness / mass);
  double ratio = damping / (2 * mass * natural);

  [[nodiscard]] Rotor rotor() const {
    Rotor built = pinned_shaft(0.4, 0.01);
    built.sections[0].material.density = 1e-3;
    built.sections[0].shear = Shear::none;
    built.discs = {{"mass", 0.2, mass}};
    built.supports.push_back(plain_bearing(0.2, 0, damping));
    return built;
  }
  [[nodiscard]] Phasor response(Phasor unbalance, double speed) const {
    return unbalance * square(speed) / Phasor(stiffness - mass * square(speed), damping * speed);
  }
};

TEST(JeffcottRotor, RespondsAsASingleMassOnASpring) {
  const Jeffcott exact;
  const Phasor unbalance = std::polar(1e-5, 0.7);
  const std::vector<double> speeds{0.3 * exact.natural, exact.natural, 3 * exact.natural};
  const ResponseStudy study = study_response(exact.rotor(), speeds, {{{0.2, unbalance}}, {0.2}}, {});
  for (std::size_t k = 0; k < speeds.size(); ++k) {
    const Phasor x = exact.response(unbalance, speeds[k]);
    EXPECT_THAT(study.response.stations[0].orbits[k].x(), IsNearPhasor(x, 1e-5 * std::abs(x)));
    EXPECT_THAT(study.response.stations[0].orbits[k].y(),
                IsNearPhasor(Phasor(0, -1) * x, 1e-5 * std::abs(x)));
  }
  ASSERT_EQ(study.resonances.size(), 1);
  EXPECT_NEAR(study.resonances[0].speed, exact.natural / std::sqrt(1 - 2 * square(exact.ratio)), 1e-3);
  EXPECT_NEAR(study.resonances[0].amplification.value_or(0) * 2 * exact.ratio, 1, 0.01);
}

TEST(JeffcottRotor, CrossCouplingMakesTheForwardModeGrowPastTheKnownThreshold) {
  const Jeffcott exact;
  for (const double share : {0.98, 1.02}) {
    Coefficients seal = isotropic(0, exact.damping);
    seal.stiffness << 0, 1, -1, 0;
    seal.stiffness *= share * exact.damping * exact.natural;
    Rotor rotor = exact.rotor();
    rotor.supports.back().coefficients = seal;
    const ModeStudy study = study_modes(rotor, 100, 2);
    const Mode weaker = std::ranges::min(study.set.modes, {}, &Mode::log_dec);
    EXPECT_EQ(weaker.whirl(), Whirl::forward);
    EXPECT_EQ(weaker.is_unstable(), share > 1);
    EXPECT_EQ(study.warnings.size(), share > 1 ? 1 : 0);
  }
}

// Duhamel's integral. The sweep is so abrupt that the tangential force matters.
TEST(JeffcottRotor, RunUpFollowsTheConvolutionIntegral) {
  const Jeffcott exact;
  const double duration = 0.1;
  const double acceleration = 3 * exact.natural / duration;
  const SpeedHistory history({{0, 0}, {duration, acceleration * duration}});
  const Transient run =
      study_transient(exact.rotor(), history, {{{0.2, 1e-5}}, {0.2}}, {.step = 2e-5}).transient;
  const double damped = exact.natural * std::sqrt(1 - square(exact.ratio));
  const auto convolved = [&](double tangential) {
    constexpr int slices = 4000;
    Phasor sum;
    for (int k = 0; k < slices; ++k) {
      const double t = (k + 0.5) * duration / slices;
      const Phasor force = 1e-5 * Phasor(square(acceleration * t), -tangential * acceleration) *
                           std::polar(1.0, acceleration * t * t / 2);
      sum +=
          force * std::exp(-exact.ratio * exact.natural * (duration - t)) * std::sin(damped * (duration - t));
    }
    return sum * duration / (slices * exact.mass * damped);
  };
  const Phasor simulated(run.stations[0].x.back(), run.stations[0].y.back());
  EXPECT_THAT(simulated, IsNearPhasor(convolved(1), 1e-3 * run.stations[0].peak));
  EXPECT_GT(std::abs(simulated - convolved(0)), 0.05 * run.stations[0].peak);
}

/// The lower root of Timoshenko's frequency equation for a half-wave count n.
double timoshenko_frequency(double length, double diameter, int n) {
  const double k2 = square(n * pi / length);
  const double gyration2 = square(diameter) / 16;
  const double bar2 = test_steel.youngs_modulus / test_steel.density;
  const double shear2 = 7.8 / 8.8 * test_steel.shear_modulus / test_steel.density;
  const double half_sum = (shear2 / gyration2 + k2 * (bar2 + shear2)) / 2;
  return std::sqrt(half_sum - std::sqrt(square(half_sum) - bar2 * shear2 * square(k2)));
}

TEST(PinnedBeam, TheAutomaticMeshReachesTimoshenkosFrequenciesSlenderOrStubby) {
  for (const double diameter : {0.012, 0.1}) {
    Rotor rotor = pinned_shaft(0.6, diameter);
    for (Support& support : rotor.supports) support.coefficients = isotropic(1e15, 0);
    const ModeStudy study = study_modes(rotor, 0, 6);
    for (int i = 0; i < 6; ++i) {
      const Mode& mode = study.set.modes.at(i);
      EXPECT_NEAR(mode.frequency() / timoshenko_frequency(0.6, diameter, i / 2 + 1), 1, 1.5e-4)
          << diameter << " " << i;
      EXPECT_EQ(mode.log_dec(), 0);
      EXPECT_EQ(mode.whirl(), i % 2 == 0 ? Whirl::backward : Whirl::forward);
    }
    EXPECT_TRUE(study.warnings.empty());
  }
}

TEST(PinnedBeam, CompressionLowersTheFrequencyUntilItBuckles) {
  Rotor rotor = pinned_shaft(0.6, 0.006);
  rotor.sections[0].shear = Shear::none;
  const double euler_load = square(pi / 0.6) * test_steel.youngs_modulus * rotor.sections[0].second_moment(0);
  const double free = study_modes(rotor, 0, 2).set.modes[0].frequency();
  rotor.sections[0].axial_force = -0.75 * euler_load;
  EXPECT_NEAR(study_modes(rotor, 0, 2).set.modes[0].frequency() / free, 0.5, 1e-3);
  rotor.sections[0].axial_force = -1.1 * euler_load;
  EXPECT_TRUE(study_modes(rotor, 0, 2).set.diverges);
}

// The backward conical mode crosses the bounce modes, so sorting by frequency would mix the branches.
TEST(RigidRotor, BranchesAndCriticalSpeedsFollowTheGyroscopicEquation) {
  Rotor rotor{.sections = {plain_section(0.4, 0.1)},
              .discs = {{"disc", 0.2, 20, 0.3, 0.2}},
              .supports = {plain_bearing(0, 1e5), plain_bearing(0.4, 1e5)}};
  rotor.sections[0].material = {7850, 1e14, 4e13};
  const MassProperties body = mass_properties(rotor);
  const double shaft_mass = 7850 * pi * 0.0025 * 0.4;
  const double polar = 0.3 + shaft_mass * 0.0025 / 2;
  const double diametral = 0.2 + shaft_mass * (3 * 0.0025 + 0.16) / 12;
  EXPECT_NEAR(body.polar_inertia, polar, 1e-12);
  EXPECT_NEAR(body.diametral_inertia, diametral, 1e-12);
  const double bounce = std::sqrt(2e5 / (20 + shaft_mass));
  const double tilt_stiffness = 2e5 * 0.04;

  const CampbellStudy study = study_campbell(rotor, SpeedRange{0, 400}.evenly(11), 4, 1);
  ASSERT_EQ(study.diagram.branches.size(), 4);
  for (std::size_t i = 0; i < 4; ++i) {
    ASSERT_EQ(study.diagram.branches[i].size(), 11);
    for (const auto& [speed, mode] : study.diagram.branches[i]) {
      const double split = polar * speed / (2 * diametral);
      const double conical =
          std::sqrt(square(split) + tilt_stiffness / diametral) + (i == 2 ? -split : split);
      EXPECT_NEAR(mode.frequency(), i < 2 ? bounce : conical, 0.005) << i << " at " << speed;
    }
  }
  ASSERT_EQ(study.criticals.size(), 4);
  EXPECT_NEAR(study.criticals[0].speed, bounce, 0.005);
  EXPECT_NEAR(study.criticals[2].speed, std::sqrt(tilt_stiffness / (diametral + polar)), 0.005);
  EXPECT_NEAR(study.criticals[3].speed, std::sqrt(tilt_stiffness / (diametral - polar)), 0.005);
  EXPECT_EQ(study.criticals[3].mode.whirl(), Whirl::forward);
}

// Gyroscopic moments do no work, so only dampers may take energy from a spinning rotor.
TEST(FreeVibration, EnergyIsConservedWithoutDampingAndLostWithIt) {
  for (const double damping : {0.0, 50.0}) {
    Rotor rotor = overhung_rotor();
    for (Support& support : rotor.supports) support.coefficients = isotropic(2e6, damping);
    const RotorModel model(rotor, {});
    Integrator integrator(model, 1e-4, 600);
    const Vector none = Vector::Zero(model.size());
    Vector kick = none;
    add_force(model.mesh().deflection(0.8), {0.1, 0}, kick);
    integrator.start(600, none, kick, none);
    const auto energy = [&] {
      const auto& [q, v, a] = integrator.motion();
      return v.dot(Vector(integrator.equations().mass * v)) +
             q.dot(Vector(integrator.equations().stiffness * q));
    };
    const double at_first = energy();
    for (int k = 0; k < 3000; ++k) integrator.advance(600, none);
    if (damping == 0) {
      EXPECT_NEAR(energy() / at_first, 1, 1e-9);
    } else {
      EXPECT_LT(energy() / at_first, 0.9);
    }
  }
}

}  // namespace
}  // namespace heavyspot
