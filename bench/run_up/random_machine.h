#pragma once

#include <random>

#include "../../tests/support/rig_jobs.h"
#include "rotor/campbell.h"

// Random machines for the run-up study, and the wrong models that their users would give.
namespace heavyspot::study {

class Chance {
 public:
  explicit Chance(std::uint64_t seed) : engine_(seed) {}

  double between(double least, double most) {
    return std::lerp(least, most, static_cast<double>(engine_() >> 11U) * 0x1p-53);
  }
  double log_between(double least, double most) { return least * std::pow(most / least, between(0, 1)); }
  double normal() { return std::sqrt(-2 * std::log(1 - between(0, 1))) * std::cos(between(0, two_pi)); }
  bool happens(double chance) { return between(0, 1) < chance; }
  double sign() { return happens(0.5) ? 1 : -1; }
  int one_of(int count) { return static_cast<int>(between(0, count)); }
  Phasor turned(double size) { return std::polar(size, between(0, two_pi)); }

 private:
  std::mt19937_64 engine_;
};

enum class Supports { rolling, film, pedestals_given, pedestals_omitted };
inline const std::vector<std::string> support_names{"rolling", "film", "pedestals-given",
                                                    "pedestals-omitted"};
enum class Sensors {
  pairs,
  single,
  near_bearings,
  shaft_velocity,
  mixed,
  housing_velocity,
  housing_acceleration
};
inline const std::vector<std::string> sensor_names{
    "pairs", "single",           "near-bearings",       "shaft-velocity",
    "mixed", "housing-velocity", "housing-acceleration"};

struct Machine {
  Rig rig;
  Rotor plain;  ///< The true rotor as far as its user would describe it
  Supports supports = Supports::rolling;
  Sensors sensors = Sensors::pairs;
  std::vector<double> criticals;  ///< The lowest three, on the plain rotor
  int passed = 1;
  double from_s = 0;  ///< Where the record starts
};

/// A stepped shaft with one to four discs on two constant, isotropic bearings.
inline Rotor random_plain_rotor(Chance& chance) {
  const double length = chance.log_between(0.4, 1.6);
  const double diameter = length / chance.between(22, 55);
  const bool is_overhung = chance.happens(0.3);
  const double left = length * chance.between(0.03, 0.08);
  const double right = length * (is_overhung ? chance.between(0.68, 0.8) : chance.between(0.92, 0.97));
  Rotor rotor;
  const std::array ends{0.0, 0.2 * length, 0.62 * length, length};
  for (std::size_t i = 0; i < 3; ++i) {
    rotor.sections.push_back({.name = "shaft",
                              .start = ends[i],
                              .length = ends[i + 1] - ends[i],
                              .diameter{diameter * (i == 1 ? 1 : chance.between(0.8, 1))},
                              .material{7850, 210e9, 210e9 / 2.6}});
  }
  const double shaft_mass = 7850 * pi / 4 * square(diameter) * length;
  const int inner = 1 + chance.one_of(is_overhung ? 3 : 4);
  for (int i = 0; i < inner + (is_overhung ? 1 : 0); ++i) {
    const double position = i < inner
                                ? std::lerp(left, right, (i + 1 + chance.between(-0.25, 0.25)) / (inner + 1))
                                : 0.98 * length;
    const double mass = shaft_mass * chance.log_between(0.4, 2.5) * (i < inner ? 1 : 0.5);
    const double polar = mass * square(diameter * chance.between(2.5, 5)) / 2;
    rotor.discs.push_back({"disc " + std::to_string(i + 1), position, mass, polar, 0.53 * polar});
  }
  const double shaft = 48 * 210e9 * pi / 64 * std::pow(diameter, 4) / std::pow(right - left, 3);
  const double usual = shaft * chance.log_between(1.5, 25);
  const double lag_s = chance.log_between(0.1, 0.6) / std::sqrt(shaft / mass_properties(rotor).mass) /
                       (usual > 8 * shaft ? 1 : 2);
  for (const double position : {left, right}) {
    const double stiffness = usual * chance.log_between(0.7, 1.4);
    rotor.supports.push_back(
        {.name = "bearing", .position = position, .coefficients = isotropic(stiffness, lag_s * stiffness)});
  }
  return rotor;
}

inline std::vector<double> forward_criticals(const Rotor& rotor) {
  const double top = from_rpm(40000).si;
  const RotorModel model(rotor, {.top_frequency = top / 2, .tolerance = 1e-2});
  std::vector<double> speeds;
  for (const CriticalSpeed& critical :
       critical_speeds(model, campbell_diagram(model, {30, top / 16, top / 8, top / 4, top / 2, top}, 8))) {
    if (critical.mode.whirl() == Whirl::forward && critical.mode.damping_ratio() < 0.4)
      speeds.push_back(critical.speed);
  }
  return speeds;
}

/// Gives the true supports what their description lacks: two directions, a change with speed, cross-coupling
/// or a pedestal.
inline void complicate_supports(Machine& machine, double top, Chance& chance) {
  Rotor& rotor = machine.rig.rotor;
  const double mass = mass_properties(rotor).mass;
  const double anisotropy = chance.happens(0.75) ? chance.log_between(0.75, 1.35) : 1;
  for (std::size_t i = 0; i < 2; ++i) {
    Coefficients own = rotor.supports[i].coefficients.at(0);
    const Eigen::Vector2d ways(1 / anisotropy, anisotropy);
    own.stiffness = ways.asDiagonal() * own.stiffness;
    rotor.supports[i].coefficients = own;
    if (machine.supports == Supports::film) {
      const double slope = chance.between(0.1, 0.5);
      const double cross = chance.between(0.1, 0.35) * own.damping(0, 0) * machine.criticals[0];
      std::vector<Coefficients> rows;
      for (const double share : {0.0, 0.5, 1.0}) {
        rows.push_back(
            {own.stiffness * (1 + slope * (share - 0.5)) + share * cross * Eigen::Matrix2d{{0, 1}, {-0.7, 0}},
             own.damping * (1.3 - slope * std::sqrt(share))});
      }
      rotor.supports[i].coefficients = {{0, top / 2, top}, rows};
    } else if (machine.supports != Supports::rolling) {
      // The two springs in series are as stiff as the plain bearing.
      const double bearing_share = chance.between(0.15, 0.5);
      rotor.pedestals.push_back(
          {"pedestal", Eigen::Vector2d::Constant(mass * chance.log_between(0.03, 0.25))});
      rotor.supports.push_back(
          {.name = "mount",
           .carries = i,
           .coefficients = Coefficients{own.stiffness / (1 - bearing_share), own.damping}});
      rotor.supports[i].coefficients =
          isotropic(own.stiffness.trace() / 2 / bearing_share, 2 * own.damping(0, 0));
      rotor.supports[i].on = i;
    }
  }
  if (machine.supports == Supports::pedestals_given) machine.plain = rotor;
  for (ShaftSection& section : rotor.sections) {
    section.stiffness_damping = 2 * chance.between(0.002, 0.006) / machine.criticals[machine.passed - 1];
    section.shear = Shear::hutchinson;
  }
}

inline void add_planes_and_unbalance(Machine& machine, Chance& chance) {
  Rig& rig = machine.rig;
  const std::vector<Disc>& discs = rig.rotor.discs;
  const double eccentricity = chance.log_between(5e-6, 3e-5);
  for (const Disc& disc : discs) {
    rig.unbalances.push_back(
        {disc.position, chance.turned(disc.mass * eccentricity * chance.between(0.4, 1.6))});
    rig.planes.push_back({disc.name, disc.position, std::sqrt(disc.polar_inertia / disc.mass)});
  }
  const int planes = std::min<int>(discs.size(), machine.passed + chance.one_of(2));
  while (std::ssize(rig.planes) > planes) rig.planes.erase(rig.planes.begin() + std::ssize(rig.planes) / 2);
  for (int n = 0; n < 3; ++n) {
    rig.unbalances.push_back(
        {rig.rotor.length() * chance.between(0.1, 0.9),
         chance.turned(mass_properties(rig.rotor).shaft_mass * eccentricity * chance.between(0, 0.12))});
  }
  if (chance.happens(0.3)) rig.bow = chance.turned(eccentricity * chance.between(0.2, 1));
  rig.keyphase.angle = chance.between(0, two_pi);
}

inline void add_sensors(Machine& machine, Chance& chance) {
  Rig& rig = machine.rig;
  const double length = rig.rotor.length();
  const std::vector<double> bearings = bearing_positions(rig.rotor);
  const double first = pi / 4 * chance.one_of(3);
  const auto add = [&](double position, const char* unit_name, int count, Target target = Target::shaft) {
    const Unit unit = parse_sensor_unit(unit_name);
    for (int n = 0; n < count; ++n)
      rig.sensors.push_back({"s" + std::to_string(rig.sensors.size() + 1),
                             unit,
                             {position, first + n * pi / 2, unit.dimension, target}});
  };
  const Sensors kind = machine.sensors;
  if (kind == Sensors::near_bearings) {
    add(bearings[0] + 0.07 * length, "um", 2);
    add(bearings[1] - 0.07 * length, "um", 2);
  } else if (kind < Sensors::mixed) {
    const int count = kind == Sensors::single ? 1 : 2;
    const char* unit = kind == Sensors::shaft_velocity ? "mm/s" : "um";
    for (const Disc& disc : rig.rotor.discs) add(disc.position - 0.03 * length, unit, count);
    if (rig.rotor.discs.size() < 3) add(bearings[0] + 0.06 * length, unit, count);
  } else {
    for (const double bearing : bearings)
      add(bearing, kind == Sensors::housing_velocity ? "mm/s" : "g", 2, Target::housing);
    if (kind == Sensors::mixed) add(rig.rotor.discs[0].position - 0.03 * length, "um", 1);
  }
}

/// Noise is 1 %, runout 3 % and 2X 1.5 % of the highest peak that any sensor of the kind reads.
inline void add_noise(Rig& rig, Chance& chance) {
  const Sensitivity truth = true_machine(rig, {rig.speed.least_speed(), rig.speed.top_speed()}, 120);
  const Vector peaks = truth.as_found.reshaped(Eigen::AutoSize, 120).cwiseAbs().rowwise().maxCoeff();
  for (RigSensor& sensor : rig.sensors) {
    double peak = 0;
    for (std::size_t s = 0; s < rig.sensors.size(); ++s) {
      if (rig.sensors[s].unit == sensor.unit) peak = std::max(peak, peaks(s));
    }
    sensor.noise = 0.01 * peak;
    sensor.offset = peak * chance.normal();
    sensor.second_order = chance.turned(0.015 * peak);
    if (sensor.pickup.reads == Dimension::length) sensor.runout = chance.turned(0.03 * peak);
  }
}

inline void set_speed_history(Machine& machine, double top, Chance& chance) {
  const double duration = chance.between(5, 10);
  const double least = top * chance.between(0.05, 0.1);
  const bool is_coast_down = chance.happens(0.3);
  const double bend = chance.between(-0.5, 0.5);
  std::vector<SpeedHistory::Point> points;
  for (int n = 0; n <= 40; ++n) {
    const double share = n / 40.0;
    const double ramp = std::max(share - 0.1, 0.0) / 0.9;
    points.push_back({share * duration, is_coast_down
                                            ? least + (top - least) * (1 - share) * std::exp(-share)
                                            : std::lerp(least, top, ramp + bend * ramp * (1 - ramp))});
  }
  machine.rig.speed = SpeedHistory(points);
  machine.rig.duration = duration;
  machine.rig.rate_hz = 8192;
  if (machine.passed < 2 || !chance.happens(0.25)) return;
  // The record starts just beyond one critical, while it rings.
  const double critical = machine.criticals[is_coast_down ? machine.passed - 1 : 0];
  while ((machine.rig.speed.at(machine.from_s).speed > critical) == is_coast_down) machine.from_s += 0.01;
  machine.from_s += 0.15;
}

inline Machine random_machine(Chance& chance, bool only_housings) {
  Machine machine;
  double top = 0;
  while (top < from_rpm(2000).si || top > from_rpm(12000).si) {
    machine.plain = random_plain_rotor(chance);
    machine.criticals = forward_criticals(machine.plain);
    machine.passed = 1 + chance.one_of(std::min<int>(3, machine.plain.discs.size()));
    top = machine.passed <= std::ssize(machine.criticals)
              ? machine.criticals[machine.passed - 1] * chance.between(1.25, 1.7)
              : 0;
  }
  machine.rig.rotor = machine.plain;
  machine.sensors = static_cast<Sensors>(
      only_housings ? 5 + chance.one_of(2) : std::array{0, 0, 0, 1, 1, 2, 3, 4, 5, 6}[chance.one_of(10)]);
  // A sensor on a housing needs the model to say how the housing moves.
  machine.supports =
      static_cast<Supports>(machine.sensors >= Sensors::mixed ? 2 * chance.one_of(2) : chance.one_of(4));
  complicate_supports(machine, top, chance);
  set_speed_history(machine, top, chance);
  add_planes_and_unbalance(machine, chance);
  add_sensors(machine, chance);
  add_noise(machine.rig, chance);
  machine.rig.seed = chance.one_of(1 << 30);
  return machine;
}

/// The shaft's stiffness 10 % off, each support's 30 % and its damping by a factor of 2, all either way, and
/// each disc's mass with a standard deviation of 2 %.
inline Rotor wrong_model(Rotor rotor, Chance& chance) {
  const double shaft = 1 + 0.1 * chance.sign();
  for (ShaftSection& section : rotor.sections) {
    section.material.youngs_modulus *= shaft;
    section.material.shear_modulus *= shaft;
  }
  for (Support& support : rotor.supports) {
    const Coefficients right = support.coefficients.at(0);
    const double stiffness = 1 + 0.3 * chance.sign();
    support.coefficients = isotropic(right.stiffness.trace() / 2 * stiffness,
                                     right.damping.trace() / 2 * std::exp2(chance.sign()));
  }
  for (Disc& disc : rotor.discs) {
    const double factor = 1 + 0.02 * chance.normal();
    disc.mass *= factor;
    disc.polar_inertia *= factor;
    disc.diametral_inertia *= factor;
  }
  return rotor;
}

}  // namespace heavyspot::study
