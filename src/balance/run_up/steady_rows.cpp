#include "balance/run_up/steady_rows.h"

#include <algorithm>
#include <numeric>

#include "balance/run_up/carried_weights.h"
#include "balance/solve/cholesky.h"

namespace heavyspot::run_up {
namespace {

constexpr std::size_t even_speeds = 24;

std::vector<double> telling_speeds(SpeedRange swept, const std::vector<FoundCritical>& criticals) {
  std::vector<double> speeds = swept.evenly(even_speeds);
  for (const FoundCritical& critical : criticals) {
    for (const double half_widths : {0.0, -0.55, 0.55, -1.4, 1.4, -4.0, 4.0}) {
      const double speed = critical.speed.si * (1 + half_widths * critical.damping_ratio);
      const auto is_close = [&](double other) {
        return std::abs(other / speed - 1) <= 0.2 * std::abs(critical.damping_ratio);
      };
      if (speed > swept.least && speed < swept.most && std::ranges::none_of(speeds, is_close))
        speeds.push_back(speed);
    }
  }
  std::ranges::sort(speeds);
  speeds.erase(std::unique(speeds.begin(), speeds.end()), speeds.end());
  return speeds;
}

struct Watched {
  std::vector<Trace> traces;
  std::vector<Row> rows;  ///< One a trace, with no speed
};

Watched watched_places(const Job& job, const Observations& observations) {
  Watched watched;
  Scale of_discs{parse_sensor_unit("um")};
  const model_based::Setup setup = model_based::setup_of(job);
  for (std::size_t s = 0; s < job.sensors.size(); ++s) {
    const Sensor& sensor = job.sensors[s];
    if (std::ranges::find(observations.sensor_of, s) == observations.sensor_of.end()) continue;
    watched.traces.push_back({s, setup.pickups[s]});
    watched.rows.push_back(
        {.name = sensor.name, .sensor = s, .scale = sensor.scale, .importance = sensor.importance});
    if (sensor.scale.unit.dimension == Dimension::length) of_discs = sensor.scale;
  }
  const auto watch = [&](const std::string& name, double position) {
    for (const bool is_y : {false, true}) {
      watched.traces.push_back({job.sensors.size(), {position, is_y ? pi / 2 : 0}});
      watched.rows.push_back({.name = name + (is_y ? " in y" : " in x"), .scale = of_discs});
    }
  };
  for (const Disc& disc : job.rotor->discs) watch(disc.name, disc.position);
  for (std::size_t p = 0; p < job.planes.size() && job.rotor->discs.empty(); ++p)
    watch("plane " + job.planes[p].name, setup.planes[p].position);
  return watched;
}

}  // namespace

Sensitivity steady_rows(const Job& job, const Fit& fit, const Candidate& best, const Matrix& covariance,
                        const std::vector<FoundCritical>& criticals) {
  const std::vector<double> speeds = telling_speeds(fit.rotor().swept(), criticals);
  const Watched watched = watched_places(job, fit.observations());
  Sensitivity machine{.noise_is_measured = true, .is_modelled = true};
  for (const Row& row : watched.rows) {
    for (const double speed : speeds) {
      machine.rows.push_back(row);
      machine.rows.back().speed = {speed};
      machine.rows.back().condition = job.runs[0].condition;
    }
  }
  const Timeline timeline = steady_timeline(speeds);
  const Simulation steady(fit.rotor(), fit.basis(), best.x, timeline, watched.traces);
  const ComplexMatrix responses = steady.responses();
  const Index rows = responses.rows();
  const Index patterns = responses.cols();
  const Index planes = std::ssize(job.planes);
  const Phasor factor = weight_factor(fit, best);
  ComplexMatrix amounts(patterns, 1 + planes);
  // The last run's errors of fitting stay on the rotor, so they count as found.
  const ComplexMatrix& of_weights = fit.basis().of_weights;
  amounts << best.linear.head(patterns) + of_weights.lazyProduct(last_fitting_errors(fit, best)),
      factor * of_weights;
  machine.as_found = responses * amounts.col(0);
  machine.influence = responses.lazyProduct(amounts.rightCols(planes));

  // The derivatives of [as_found | influence] by the unknowns that move it. A sensor's own errors scale what
  // it reads and what weights do to it alike.
  const ComplexMatrix& doubtful = fit.carried.doubtful.back();
  const Index linear = 2 * (patterns + doubtful.cols());
  const Index parameters = fit.rotor().parameters().count_before(Kind::gain);
  ComplexMatrix changes = ComplexMatrix::Zero(rows * (1 + planes), linear + parameters);
  for (const Index part : {0, 1}) {
    const Phasor unit(1.0 - part, part);
    for (Index j = 0; j < patterns; ++j) changes.col(2 * j + part).head(rows) = unit * responses.col(j);
    changes.col(2 * patterns + part).tail(rows * planes) = unit / factor * machine.influence.reshaped();
    for (Index j = 1; j < doubtful.cols(); ++j)
      changes.col(2 * (patterns + j) + part).head(rows) =
          unit / factor * machine.influence.lazyProduct(doubtful.col(j));
  }
  for (Index c = 0; c <= planes; ++c)
    changes.block(c * rows, linear, rows, parameters) = steady.derivatives(amounts.col(c), parameters);

  std::vector<Index> places(changes.cols());
  std::iota(places.begin(), places.begin() + linear, 0);
  std::iota(places.begin() + linear, places.end(), 2 * best.linear.size());
  Matrix root = covariance(places, places);
  factor_semidefinite(root);
  const Matrix errors =
      Matrix::Map(reinterpret_cast<const double*>(changes.data()), 2 * changes.rows(), changes.cols()) * root;
  for (Index j = 0; j < errors.cols(); ++j)
    machine.shared_errors.emplace_back(
        ComplexMatrix::Map(reinterpret_cast<const Phasor*>(errors.col(j).data()), rows, 1 + planes));
  return machine;
}

}  // namespace heavyspot::run_up
