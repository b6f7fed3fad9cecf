// The seeded run-up study: bench_run_up SUITE FIRST_SEED COUNT prints one line of JSON for each machine.
#include <fmt/core.h>

#include "balance/tcbm/identify.h"
#include "core/text.h"
#include "formats/json.h"
#include "run_up/random_machine.h"
#include "signal/tracking/order_tracker.h"
#include "timing.h"

namespace heavyspot::study {
namespace {

enum class Suite {
  main,
  instruments,
  trim,
  nonlinear,
  reversed_probe,
  disc_mass,
  short_run,
  housings,
  housings_trim
};
const std::vector<std::string> suite_names{"main",      "instruments",    "trim",
                                           "nonlinear", "reversed-probe", "disc-mass",
                                           "short-run", "housings",       "housings-trim"};

void scale_masses(Rotor& rotor, double factor) {
  for (ShaftSection& section : rotor.sections) section.material.density *= factor;
  for (Disc& disc : rotor.discs) {
    for (double* value : {&disc.mass, &disc.polar_inertia, &disc.diametral_inertia}) *value *= factor;
  }
}

void spoil_machine(Suite suite, Machine& machine) {
  Rig& rig = machine.rig;
  if (suite == Suite::nonlinear) {
    for (const double position : bearing_positions(rig.rotor))
      rig.ball_bearings.push_back({.position = position, .clearance = 2e-6});
  } else if (suite == Suite::short_run) {
    rig.speed = SpeedHistory({{0, 0.15 * machine.criticals[0]}, {*rig.duration, 0.6 * machine.criticals[0]}});
    machine.from_s = 0;
  }
}

Rotor described_rotor(Suite suite, Rotor rotor, Chance& chance) {
  if (chance.happens(0.25) && rotor.pedestals.empty()) {
    for (Support& support : rotor.supports)
      support = {.name = support.name,
                 .position = support.position,
                 .stiffness_given = false,
                 .damping_given = false};
  }
  if (suite == Suite::trim) scale_masses(rotor, 1 + 0.1 * chance.sign());
  if (suite == Suite::disc_mass)
    rotor.discs[chance.one_of(rotor.discs.size())].mass *= std::exp2(chance.sign());
  return rotor;
}

void spoil_instruments(Suite suite, Job& job, Chance& chance) {
  if (suite == Suite::reversed_probe) *job.sensors[chance.one_of(job.sensors.size())].direction += pi;
  if (suite != Suite::instruments) return;
  *job.geometry.keyphase_angle += job.calibration.phase * chance.normal();
  for (RunRecording::Input& input : job.runs[0].recordings[0].inputs) {
    input.calibration.gain = 1 + job.calibration.gain * chance.normal();
    *job.sensors[input.sensor].direction += job.calibration.sensor_angle * chance.normal();
  }
}

/// The best weights for the true machine. With an `answer`, they keep to the mixes of planes that it uses:
/// where it cannot tell planes apart it says so, and gives the lightest weights.
ComplexVector best_weights(Job job, const Sensitivity& truth, const Result* answer = nullptr) {
  const ComplexMatrix mixes = answer ? solve(job, answer->machine).problem.directions : ComplexMatrix();
  job.solve.independence = 1e-6;
  Solution best = solve(job, truth);
  if (!answer) return best.weights;
  best.problem.directions = mixes;
  return optimise(best.problem, rows_of(truth));
}

Json judge_answer(const Job& job, const Sensitivity& truth, double best_fall) {
  try {
    Result result;
    const double seconds = best_time([&] { result = balance(job); }, 1);
    const auto& found = std::get<run_up::Findings>(result.findings);
    const ComplexVector right = best_weights(job, truth, &result);
    Json line{{"share", fall_of_peak(truth, weights_in(result)) / best_fall},
              {"seconds", seconds},
              {"misfit", found.misfit},
              {"strain", found.strain},
              {"assured", found.assured},
              {"warnings", Json::array()},
              {"errors", Json::array()}};
    const ComplexVector got = weights_in(result);
    line["rescaled"] = fall_of_peak(truth, got.dot(right) / got.squaredNorm() * got) / best_fall;
    for (const Warning& warning : result.warnings) line["warnings"].push_back(warning.code.name);
    for (Index p = 0; p < right.size(); ++p) {
      const Correction& correction = result.corrections[p];
      line["errors"].push_back(std::abs(correction.ideal - right(p)) / correction.radius95);
    }
    return line;
  } catch (const CannotAnswer& refusal) {
    return {{"refused", refusal.code().name}, {"why", refusal.what()}};
  }
}

/// The paper's method on the same recording, with no guard. It is always given bearing coefficients.
double paper_share(Job job, const Rotor& model, bool from_bode, const Sensitivity& truth, double best_fall) {
  job.rotor = std::make_shared<Rotor>(model);
  job.modes.from_bode = from_bode;
  Warnings warnings;
  const tcbm::Findings found = tcbm::identify(job, warnings);
  const auto weight = [&](Index p) { return -found.unbalances[p].amount / job.planes[p].radius->si; };
  return fall_of_peak(truth, ComplexVector::NullaryExpr(std::ssize(job.planes), weight)) / best_fall;
}

void add_trim_run(Job& job, const Machine& machine) {
  Rig rig = machine.rig;
  ++rig.seed;
  try {
    job.runs.push_back(swept_run(rig, as_list(weights_in(balance(job))), machine.from_s));
  } catch (const CannotAnswer&) {
    return;  // The job is refused again, and counted then.
  }
}

Json study_one(Suite suite, std::uint64_t seed) {
  Chance chance(seed);
  const bool only_housings = suite == Suite::housings || suite == Suite::housings_trim;
  Machine machine = random_machine(chance, only_housings);
  while (!check_stability(RotorModel(machine.rig.rotor, {}), machine.rig.speed.least_speed(),
                          machine.rig.fastest())
              .empty())
    machine = random_machine(chance, only_housings);
  spoil_machine(suite, machine);
  const Rig& rig = machine.rig;
  const Rotor model = wrong_model(machine.plain, chance);
  Job job = job_on(rig, described_rotor(suite, model, chance));
  job.runs.push_back(swept_run(rig, {}, machine.from_s));
  spoil_instruments(suite, job, chance);
  if (suite == Suite::trim || suite == Suite::housings_trim) add_trim_run(job, machine);

  const auto [least, most] = std::ranges::minmax(job.runs[0].recordings[0].track->turns, {}, &Turn::speed);
  const Sensitivity truth = true_machine(rig, {least.speed.si, most.speed.si});
  const double best_fall = fall_of_peak(truth, best_weights(job, truth));
  Json line{{"seed", seed},
            {"supports", name_of(machine.supports, support_names)},
            {"sensors", name_of(machine.sensors, sensor_names)},
            {"discs", rig.rotor.discs.size()},
            {"planes", rig.planes.size()},
            {"criticals", machine.passed},
            {"bearings_given", job.rotor->supports[0].stiffness_given},
            {"bowed", rig.bow != 0.0},
            {"ringing", machine.from_s > 0},
            {"duration", *rig.duration - machine.from_s},
            {"best", best_fall}};
  line.update(judge_answer(job, truth, best_fall));
  if (suite == Suite::main) {
    line["paper_model"] = paper_share(job, model, false, truth, best_fall);
    line["paper_bode"] = paper_share(job, model, true, truth, best_fall);
  }
  return line;
}

}  // namespace
}  // namespace heavyspot::study

int main(int argc, char** argv) {
  using namespace heavyspot;
  if (argc != 4) {
    fmt::print(stderr, "usage: bench_run_up SUITE FIRST_SEED COUNT\n");
    return 2;
  }
  const auto suite = static_cast<study::Suite>(choose(argv[1], study::suite_names));
  const long first = std::stol(argv[2]);
  for (long seed = first; seed < first + std::stol(argv[3]); ++seed)
    fmt::print("{}\n", study::study_one(suite, seed).dump());
}
