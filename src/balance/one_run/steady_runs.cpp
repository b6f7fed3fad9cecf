#include "balance/one_run/steady_runs.h"

#include <fmt/core.h>

#include <algorithm>

#include "balance/known_unbalance.h"
#include "core/statistics.h"
#include "core/text.h"
#include "signal/calibration.h"

namespace heavyspot::one_run {
namespace {

using model_based::Setup;

constexpr std::size_t most_readings = 400;
/// The sine of the angle within which two directions are one, and beyond which they span the plane.
constexpr double parallel_sine = 0.1;
constexpr double spanning_sine = 0.5;
/// No reading is known better than this share of the largest of its kind.
constexpr double least_noise_share = 1e-3;

double speed_of(const Job& job, const Run& run) {
  std::vector<double> speeds;
  for (const std::size_t s : sensors_read(job, run)) {
    const Reading& reading = run.readings[s].value();
    if (!reading.speed) {
      throw BadInput(code::missing_key,
                     "unbalance force grows with the square of the speed, so this method needs it: write "
                     "speed = \"1500 rpm\"");
    }
    if (!reading.has_phase && reading.value != 0.0) {
      throw BadInput(code::bad_value,
                     fmt::format("sensor {} has no phase, which this method needs: write it as \"170 @ 112\"",
                                 in_quotes(job.sensors[s].name)));
    }
    speeds.push_back(reading.speed->si);
  }
  const auto [least, most] = std::ranges::minmax(speeds);
  if (most > 1.005 * least) {
    throw CannotAnswer(
        code::speed_mismatch,
        fmt::format("its sensors were read from {:.0f} to {:.0f} rpm, and their forces balance only at "
                    "one speed: record them together",
                    rpm({least}), rpm({most})));
  }
  return median(speeds);
}

/// Whether these sensors, which are at one place, give the component in `direction`.
bool give_direction(const std::vector<Pickup>& pickups, double direction) {
  return std::ranges::any_of(pickups, [&](const Pickup& each) {
    return std::abs(std::sin(each.direction - direction)) < parallel_sine ||
           std::abs(std::sin(each.direction - pickups.front().direction)) > spanning_sine;
  });
}

template <class Condition>
std::vector<Pickup> pickups_where(const Setup& setup, const SteadyRun& run, const Condition& condition) {
  std::vector<Pickup> found;
  for (const std::size_t s : run.sensors) {
    if (condition(setup.pickups[s])) found.push_back(setup.pickups[s]);
  }
  return found;
}

std::vector<Pickup> forces_under(const Setup& setup, const SteadyRun& run, double bearing) {
  const auto supports = supports_under(setup.rotor, bearing);
  return pickups_where(setup, run, [&](const Pickup& each) {
    return reads_force(each) && supports_under(setup.rotor, each.position) == supports;
  });
}

bool is_same_place(const Setup& setup, double a, double b) {
  return std::abs(a - b) < setup.rotor.length() / 50;
}

/// Supports may be stiffer one way than another, so a force in x says nothing of the motion in y.
bool is_balanced_in(const Setup& setup, const SteadyRun& run, double direction) {
  const auto has_force = [&](double bearing) {
    return give_direction(forces_under(setup, run, bearing), direction);
  };
  const auto has_motion = [&](double place) {
    const auto is_there = [&](const Pickup& each) {
      return !reads_force(each) && is_same_place(setup, each.position, place);
    };
    return give_direction(pickups_where(setup, run, is_there), direction);
  };
  return std::ranges::all_of(bearing_positions(setup.rotor), has_force) &&
         std::ranges::count_if(motion_places(setup, run), has_motion) >= 2;
}

void require_sensors(const Setup& setup, const SteadyRun& run) {
  for (const double bearing : bearing_positions(setup.rotor)) {
    if (!forces_under(setup, run, bearing).empty()) continue;
    throw CannotAnswer(
        code::no_force_sensor,
        fmt::format(
            "one steady run needs a force reading (unit = \"N\") under every bearing, and there is none at "
            "{:g} mm. "
            "These methods do without: \"run-up\" (one sweep and the same rotor file), \"influence\" (trial "
            "weights) and \"history\" (finished jobs on sister machines)",
            1e3 * bearing));
  }
  if (std::ranges::none_of(run.sensors, [&](std::size_t s) {
        return is_balanced_in(setup, run, setup.pickups[s].direction);
      })) {
    throw CannotAnswer(code::not_enough_data,
                       "forces balance one direction at a time, and no direction has both the force under "
                       "every bearing and the motion "
                       "at two places: add or turn sensors, best to one at each bearing and each heavy disc");
  }
}

void measure_sizes(const Setup& setup, SteadyRun& run) {
  std::vector<std::size_t> forces;
  std::vector<std::size_t> motions;
  for (const std::size_t s : run.sensors) (reads_force(setup.pickups[s]) ? forces : motions).push_back(s);
  const auto displacement = [&](std::size_t s) {
    return std::abs(run.values(s)) /
           std::pow(run.speed, derivatives_between(Dimension::length, setup.pickups[s].reads).value());
  };
  double near_bearings = 0;
  for (const std::size_t f : forces) {
    const auto distance = [&](std::size_t s) {
      return std::abs(setup.pickups[s].position - setup.pickups[f].position);
    };
    run.force = std::hypot(run.force, std::abs(run.values(f)) / std::sqrt(forces.size()));
    near_bearings = std::hypot(
        near_bearings, displacement(std::ranges::min(motions, {}, distance)) / std::sqrt(forces.size()));
  }
  for (const std::size_t s : motions)
    run.motion = std::hypot(run.motion, displacement(s) / std::sqrt(motions.size()));
  if (run.force == 0 || run.motion == 0) {
    throw CannotAnswer(code::not_enough_data,
                       fmt::format("every sensor of {} reads 0: check their cables and gains",
                                   run.force == 0 ? "force" : "motion"));
  }
  run.stiffness = run.force / std::max(near_bearings, least_noise_share * run.motion);
}

Vector noise_of(const Job& job, const Setup& setup, const Run& run, const SteadyRun& steady) {
  Vector noise = Vector::Zero(steady.values.size());
  for (const std::size_t s : steady.sensors) {
    const Pickup& pickup = setup.pickups[s];
    const double typical =
        reads_force(pickup)
            ? steady.force
            : steady.motion *
                  std::pow(steady.speed, derivatives_between(Dimension::length, pickup.reads).value());
    const double repeat = run.is_recorded(s) ? job.repeatability.recorded : job.repeatability.typed;
    noise(s) = std::hypot(run.readings[s].value().scatter.value_or(0), repeat * std::abs(steady.values(s)),
                          least_noise_share * typical);
  }
  return noise;
}

SteadyRun steady_run(const Job& job, const Setup& setup, const Run& run) {
  SteadyRun steady{
      .sensors = sensors_read(job, run), .values = vibration_in(job, run), .weights = weights_in(run)};
  require_sensors(setup, steady);
  steady.speed = speed_of(job, run);
  measure_sizes(setup, steady);
  steady.noise = noise_of(job, setup, run, steady);
  steady.weights.array() *= unbalance_per_kg(setup).array();
  return steady;
}

}  // namespace

ComplexVector unbalance_per_kg(const Setup& setup) {
  return ComplexVector::NullaryExpr(std::ssize(setup.planes),
                                    [&](Index p) { return setup.planes[p].unbalance_per_kg; });
}

std::vector<double> motion_places(const Setup& setup, const SteadyRun& run) {
  std::vector<double> places;
  for (const Pickup& pickup : pickups_where(setup, run, std::not_fn(reads_force))) {
    if (std::ranges::none_of(places,
                             [&](double place) { return is_same_place(setup, place, pickup.position); }))
      places.push_back(pickup.position);
  }
  return places;
}

std::vector<SteadyRun> steady_runs(const Job& job, const Setup& setup) {
  if (job.runs.empty())
    throw CannotAnswer(code::not_enough_data,
                       "the job has no run at speed: record a few seconds at one speed");
  if (job.runs.size() * job.sensors.size() > most_readings) {
    throw BadInput(
        code::too_large,
        fmt::format("this method takes up to {} readings in all: keep the first run and the last few",
                    most_readings));
  }
  std::vector<SteadyRun> runs;
  runs.reserve(job.runs.size());
  for (const Run& run : job.runs)
    runs.push_back(at_place("run " + in_quotes(run.name), [&] { return steady_run(job, setup, run); }));
  return runs;
}

}  // namespace heavyspot::one_run
