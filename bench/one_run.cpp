// Seeded studies of "one-run" and "history" on simulated linear machines.
#include <fmt/ranges.h>

#include <functional>
#include <map>

#include "../tests/support/steady_machine.h"
#include "core/parallel.h"
#include "core/statistics.h"

namespace {

using namespace heavyspot;
using Change = std::function<void(SteadyMachine&)>;

constexpr int machines = 60;

class Tally {
 public:
  /// Returns the weights, or none if they were refused.
  std::vector<Phasor> add(const SteadyMachine& machine, const Job& job) {
    try {
      const Result result = balance(job);
      std::vector<Phasor> weights;
      for (const Correction& correction : result.corrections) weights.push_back(correction.ideal);
      reductions_.push_back(machine.reduction(weights));
      const ComplexVector after = machine.read(machine.pickups, weights);
      for (Index s = 0; s < after.size(); ++s, ++predictions_) {
        held_ += std::abs(after(s) - result.predicted[s].value) <= result.predicted[s].radius95;
      }
      return weights;
    } catch (const Error& refusal) {
      ++refusals[refusal.code().name];
      return {};
    }
  }

  [[nodiscard]] std::string text() const {
    if (reductions_.empty()) return fmt::format("{:>29}", "all refused");
    return fmt::format("{:4.0f} {:4.0f} {:4.0f} {:4} {:4} {:4.0f}", 100 * median(reductions_),
                       100 * quantile(reductions_, 0.1), 100 * quantile(reductions_, 0),
                       machines - reductions_.size(),
                       std::ranges::count_if(reductions_, [](double fall) { return fall < 0; }),
                       100.0 * held_ / predictions_);
  }

  std::map<std::string_view, int> refusals;

 private:
  std::vector<double> reductions_;
  int predictions_ = 0;
  int held_ = 0;
};

struct Case {
  std::string name;
  Change change = [](SteadyMachine&) {};
  double mass_factor = 1;
  double bending_factor = 1;
  Change slip = [](SteadyMachine&) {};
};

std::string study(const Case& each, bool on_inner_discs) {
  std::mt19937 engine(1);
  Tally rigid, usual, trimmed;
  SteadyMachine machine;
  each.change(machine);
  for (int k = 0; k < machines; ++k) {
    machine.scatter_unbalance(engine, on_inner_discs);
    machine.scatter_gains(engine, 0.02, 1);
    each.slip(machine);
    Job job = machine.job(machine.drawing(each.mass_factor, each.bending_factor));
    Job by_rigid = job;
    by_rigid.one_run.prior = one_run::Prior::rigid;
    if (machine.planes.size() == 2) rigid.add(machine, by_rigid);
    const std::vector<Phasor> weights = usual.add(machine, job);
    if (weights.empty()) continue;
    job.runs.push_back(machine.run(weights));
    trimmed.add(machine, job);
  }
  return fmt::format("{:30} | {} | {} | {} | {}\n", each.name, usual.text(), trimmed.text(), rigid.text(),
                     usual.refusals);
}

Change at_rpm(double speed) {
  return [=](SteadyMachine& machine) { machine.speed = from_rpm(speed); };
}

Change probes_at(const std::vector<double>& places) {
  return [=](SteadyMachine& machine) {
    machine.pickups.erase(machine.pickups.begin(), machine.pickups.end() - 2);
    for (const double place : places) machine.pickups.insert(machine.pickups.end() - 2, {place});
  };
}

Change planes_at(const std::vector<double>& places) {
  return [=](SteadyMachine& machine) { machine.planes = places; };
}

Change gain_on(const std::vector<int>& sensors, double factor) {
  return [=](SteadyMachine& machine) {
    for (const int s : sensors) machine.gains[s] *= factor;
  };
}

void in_pairs_on_uneven_supports(SteadyMachine& machine) {
  for (Support& support : machine.rotor.supports) {
    Coefficients coefficients = support.coefficients.at(0);
    coefficients.stiffness(1, 1) *= 3;
    support.coefficients = coefficients;
  }
  for (Pickup pickup : std::vector(machine.pickups))
    machine.pickups.push_back({pickup.position, pi / 2, pickup.reads});
}

std::vector<Case> cases() {
  const Change none = [](SteadyMachine&) {};
  const Change at_bearings = probes_at({0.110, 0.485});
  return {{"right rotor file"},
          {"masses +10 %", none, 1.1},
          {"the same, exact sensors", none, 1.1, 1, [](SteadyMachine& machine) { machine.gains.clear(); }},
          {"masses -10 %", none, 0.9},
          {"shaft stiffness +10 %", none, 1, 1.1},
          {"shaft stiffness -10 %", none, 1, 0.9},
          {"900 rpm", at_rpm(900)},
          {"900 rpm, masses +10 %", at_rpm(900), 1.1},
          {"1650 rpm, masses +10 %", at_rpm(1650), 1.1},
          {"1735 rpm (critical)", at_rpm(1735)},
          {"2500 rpm", at_rpm(2500)},
          {"5000 rpm", at_rpm(5000)},
          {"probes at the bearings only", at_bearings},
          {"the same, stiffness +10 %", at_bearings, 1, 1.1},
          {"probes at the planes only", probes_at({0.185, 0.410})},
          {"probes at bearings and middle", probes_at({0.110, 0.300, 0.485})},
          {"pairs, uneven supports", in_pairs_on_uneven_supports},
          {"one plane", planes_at({0.260})},
          {"three planes", planes_at({0.185, 0.260, 0.410})},
          {"one force reversed", none, 1, 1, gain_on({6}, -1)},
          {"both forces reversed", none, 1, 1, gain_on({6, 7}, -1)},
          {"end probe reversed", none, 1, 1, gain_on({0}, -1)},
          {"middle probe reversed", none, 1, 1, gain_on({2}, -1)},
          {"bearing probes, one reversed", at_bearings, 1, 1, gain_on({0}, -1)},
          {"bearing probes, force reversed", at_bearings, 1, 1, gain_on({3}, -1)},
          {"plane probes, force reversed", probes_at({0.185, 0.410}), 1, 1, gain_on({3}, -1)},
          {"forces read 1.41 times", none, 1, 1, gain_on({6, 7}, 1.41)},
          {"forces read 0.71 times", none, 1, 1, gain_on({6, 7}, 0.71)},
          {"900 rpm, forces 1.41 times", at_rpm(900), 1, 1, gain_on({6, 7}, 1.41)},
          {"bearing probes, forces 1.41", at_bearings, 1, 1, gain_on({2, 3}, 1.41)},
          {"forces read twice", none, 1, 1, gain_on({6, 7}, 2)},
          {"forces read half", none, 1, 1, gain_on({6, 7}, 0.5)}};
}

/// Each of the machines is new, and so is the fleet that it learns from.
void study_fleet(const std::string& name, int jobs, const Change& change, const Change& oddity,
                 bool is_weighed = false) {
  std::mt19937 engine(2);
  Tally first, trimmed;
  SteadyMachine make;
  change(make);
  for (int k = 0; k < machines; ++k) {
    make.scatter_gains(engine, 0.03, 1.5);
    SteadyMachine machine = make.sister(engine);
    oddity(machine);
    Job job = machine.job();
    job.method = Method::history;
    job.rotor = nullptr;
    if (is_weighed) job.nameplate.mass = Mass{mass_properties(machine.rotor).mass};
    for (int j = 0; j < jobs; ++j) job.history.push_back(finished_job(make.sister(engine), ""));
    const std::vector<Phasor> weights = first.add(machine, job);
    if (weights.empty()) continue;
    job.runs.push_back(machine.run(weights));
    trimmed.add(machine, job);
  }
  fmt::print("{:30} | {} | {}\n", name, first.text(), trimmed.text());
}

}  // namespace

int main() {
  fmt::print(
      "{} machines a row. Fall in vibration, %: median, tenth percentile, worst. Then how many were refused, "
      "how many\nwere made worse, and the "
      "share of readings after balancing that lay within their 95 % radius.\n",
      machines);
  for (const bool on_inner_discs : {false, true}) {
    fmt::print("\n{:30} | {:29} | {:29} | {}\n",
               on_inner_discs ? "Unbalance on four discs" : "Unbalance on the outer discs", "one-run",
               "and a trim", "rigid prior");
    const std::vector<Case> all = cases();
    std::vector<std::string> lines(all.size());
    parallel_for(all.size(), [&](std::size_t k) { lines[k] = study(all[k], on_inner_discs); });
    fmt::print("{}", fmt::join(lines, ""));
  }

  const Change none = [](SteadyMachine&) {};
  fmt::print("\n{:30} | {:29} | {}\n", "Sister machines", "history", "and a trim");
  for (const int jobs : {4, 10, 30}) study_fleet(fmt::format("{} jobs", jobs), jobs, none, none);
  study_fleet(
      "10 jobs, no force sensors", 10, [](SteadyMachine& machine) { machine.pickups.resize(6); }, none);
  study_fleet(
      "10 jobs, two probes", 10,
      [](SteadyMachine& machine) {
        machine.pickups = {{0.110}, {0.485}};
      },
      none);
  study_fleet("a probe reversed", 10, none, gain_on({1}, -1));
  study_fleet("a shaft a fifth softer", 10, none,
              [](SteadyMachine& machine) { machine.rotor.sections[0].material.youngs_modulus *= 0.8; });
  const Change heavier = [](SteadyMachine& machine) {
    for (Disc& disc : machine.rotor.discs) disc.mass *= 1.2;
  };
  study_fleet("discs a fifth heavier", 10, none, heavier);
  study_fleet("the same, masses stated", 10, none, heavier, true);
  study_fleet("the same, unstated, 900 rpm", 10, at_rpm(900), heavier);
  study_fleet("10 jobs, masses stated", 10, none, none, true);
}
