#pragma once

#include <random>

#include "balance/balance.h"
#include "rotor/response.h"
#include "rotors.h"

namespace heavyspot {

/// That of examples/four-disc. Its first critical is near 1735 rpm.
inline Rotor four_disc_rotor() {
  Rotor rotor{.sections{plain_section(0.56, 0.01)},
              .discs{{"coupling", 0, 0.05}},
              .supports{{.kind = Support::Kind::seal, .coefficients = isotropic(500, 0)}}};
  for (const double position : {0.185, 0.260, 0.335, 0.410}) {
    rotor.discs.push_back({"disc", position, 0.9766, 1.233e-3, 6.373e-4});
    rotor.supports.push_back(
        {.kind = Support::Kind::seal, .position = position, .coefficients = isotropic(0, 2)});
  }
  for (const std::size_t side : {0, 1}) {
    rotor.pedestals.push_back({"housing", {0.3, 0.3}});
    rotor.supports.push_back(
        {.position = side == 0 ? 0.110 : 0.485, .on = side, .coefficients = isotropic(3e6, 20)});
    rotor.supports.push_back({.carries = side, .coefficients = isotropic(side == 0 ? 6e5 : 7e5, 250)});
  }
  return rotor;
}

/// A linear machine at one speed, whose 1X vectors come straight from its model: a virtual rig without the
/// wait. It starts as the four-disc rig, with a probe at each bearing and disc and a force sensor under each
/// housing.
struct SteadyMachine {
  static constexpr double radius = 0.04;

  Rotor rotor = four_disc_rotor();
  std::vector<Pickup> pickups{{0.110},
                              {0.185},
                              {0.260},
                              {0.335},
                              {0.410},
                              {0.485},
                              {0.110, 0, Dimension::force},
                              {0.485, 0, Dimension::force}};
  std::vector<double> planes{0.185, 0.410};
  std::vector<PointUnbalance> unbalances{{0.185, std::polar(120e-6, radians(220))},
                                         {0.410, std::polar(200e-6, radians(160))}};
  Speed speed = from_rpm(1500);
  std::vector<Phasor> gains;  ///< Of each sensor; 1 if empty

  /// The rotor as a user would know it: with housing masses, but no stiffness or damping.
  [[nodiscard]] Rotor drawing(double mass_factor = 1, double bending_factor = 1) const {
    Rotor drawn{.sections = rotor.sections, .discs = rotor.discs};
    for (ShaftSection& section : drawn.sections) {
      section.material = {mass_factor * section.material.density,
                          bending_factor * section.material.youngs_modulus,
                          bending_factor * section.material.shear_modulus};
    }
    for (Disc& disc : drawn.discs)
      disc = {disc.name, disc.position, mass_factor * disc.mass, mass_factor * disc.polar_inertia,
              mass_factor * disc.diametral_inertia};
    for (const double position : bearing_positions(rotor)) {
      drawn.supports.push_back({.position = position,
                                .stiffness_given = false,
                                .damping_given = false,
                                .housing_mass = rotor.pedestals.empty() ? 0 : 0.3});
    }
    return drawn;
  }

  [[nodiscard]] ComplexVector read(const std::vector<Pickup>& where,
                                   const std::vector<Phasor>& weights) const {
    std::vector<PointUnbalance> all = unbalances;
    for (std::size_t p = 0; p < weights.size(); ++p) all.push_back({planes[p], radius * weights[p]});
    const ComplexMatrix each =
        influence_coefficients(RotorModel(rotor, {.stations = planes}), speed.si, where, positions_of(all));
    ComplexVector values = ComplexVector::Zero(each.rows());
    for (Index j = 0; j < each.cols(); ++j) values += all[j].amount * each.col(j);
    return values;
  }

  /// As from a recording so long that its noise has averaged out.
  [[nodiscard]] Run run(std::vector<Phasor> weights = {}) const {
    weights.resize(planes.size());
    const ComplexVector values = read(pickups, weights);
    Run taken{.name = "run", .weights = weights, .recordings{{}}};
    for (std::size_t s = 0; s < pickups.size(); ++s) {
      taken.readings.emplace_back(
          Reading{.value = values(s) * (gains.empty() ? 1 : gains[s]), .speed = speed});
      taken.recordings[0].inputs.push_back({s});
    }
    return taken;
  }

  [[nodiscard]] Job job(const Rotor& drawn) const {
    Job made{
        .method = Method::one_run, .geometry{.keyphase_angle = 0}, .rotor = std::make_shared<Rotor>(drawn)};
    made.calibration.mass = one_run::usual_mass_error;
    for (const Pickup& pickup : pickups) {
      made.sensors.push_back({.name = "s" + std::to_string(made.sensors.size() + 1),
                              .scale{{"SI", pickup.reads}},
                              .position = Length{pickup.position},
                              .direction = pickup.direction,
                              .target = pickup.target});
    }
    for (const double plane : planes)
      made.planes.push_back({std::string(1, 'A' + made.planes.size()), Length{radius}, Length{plane}});
    made.runs.push_back(run());
    return made;
  }
  [[nodiscard]] Job job() const { return job(drawing()); }

  /// Of the shaft's motion at the bearings and discs, in both directions, wherever the job's sensors are.
  [[nodiscard]] double reduction(const std::vector<Phasor>& weights) const {
    std::vector<double> places = bearing_positions(rotor);
    for (const Disc& disc : rotor.discs) {
      if (disc.name != "coupling") places.push_back(disc.position);
    }
    std::vector<Pickup> probes;
    for (const double place : places) probes.insert(probes.end(), {{place, 0}, {place, pi / 2}});
    return 1 - read(probes, weights).norm() / read(probes, {}).norm();
  }

  /// 2 to 8 g on each outer disc and, if asked, 1 to 4 g on each inner one.
  void scatter_unbalance(std::mt19937& engine, bool on_inner_discs) {
    const auto draw = [&](double least_g, double most_g) {
      const double mass = 1e-3 * std::uniform_real_distribution(least_g, most_g)(engine);
      return std::polar(mass * radius, std::uniform_real_distribution(0.0, two_pi)(engine));
    };
    unbalances = {{0.185, draw(2, 8)}, {0.410, draw(2, 8)}};
    if (on_inner_discs) unbalances.insert(unbalances.end(), {{0.260, draw(1, 4)}, {0.335, draw(1, 4)}});
  }

  void scatter_gains(std::mt19937& engine, double share, double angle_deg) {
    std::normal_distribution<double> normal;
    gains.resize(pickups.size());
    for (Phasor& gain : gains)
      gain = std::exp(Phasor{share * normal(engine), radians(angle_deg) * normal(engine)});
  }

  /// Another of the same make: its shaft differs by 2 %, its supports by 10 % and its discs by 1 %.
  [[nodiscard]] SteadyMachine sister(std::mt19937& engine) const {
    const auto about_one = [&](double share) { return std::normal_distribution(1.0, share)(engine); };
    SteadyMachine other = *this;
    other.rotor.sections.front().material.youngs_modulus *= about_one(0.02);
    for (Disc& disc : other.rotor.discs) disc.mass *= about_one(0.01);
    for (Support& support : other.rotor.supports) {
      Coefficients coefficients = support.coefficients.at(0);
      coefficients.stiffness *= about_one(0.1);
      support.coefficients = coefficients;
    }
    other.scatter_unbalance(engine, true);
    return other;
  }
};

inline std::vector<Phasor> weights_for(const Job& job) {
  std::vector<Phasor> weights;
  for (const Correction& correction : balance(job).corrections) weights.push_back(correction.ideal);
  return weights;
}

/// A job by trial runs with its check run.
inline PastJob finished_job(const SteadyMachine& machine, const std::string& name) {
  Job job = machine.job();
  job.method = Method::influence;
  job.solve.independence = 0;
  job.runs.push_back(machine.run({4e-3, 0}));
  job.runs.push_back(machine.run({0, 4e-3}));
  job.runs.push_back(machine.run(weights_for(job)));
  return {name, std::make_shared<Job>(std::move(job))};
}

}  // namespace heavyspot
