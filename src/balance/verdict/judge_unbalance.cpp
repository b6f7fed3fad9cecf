#include <fmt/core.h>

#include <algorithm>

#include "balance/prediction.h"
#include "balance/solve/solve.h"
#include "balance/solve/uncertainty.h"
#include "balance/verdict/standards.h"
#include "balance/verdict/verdict.h"
#include "core/text.h"

namespace heavyspot {
namespace {

Scale unbalance_scale(const Job& job) {
  return {parse_unit(job.conventions.is_imperial() ? "oz in" : "g mm", Dimension::unbalance)};
}

/// A plane in which unbalance is judged.
struct Station {
  std::string name;
  ComplexVector per_weight;  ///< Its unbalance for 1 kg in each correction plane
  double load_share = 1;     ///< Of the rotor's weight
};

/// The lever rule: the share of something at `at` that falls on `near`.
double lever(Length at, Length near, Length far) { return (far.si - at.si) / (far.si - near.si); }

Station plane_station(const Job& job, std::size_t p) {
  const std::vector<Plane>& planes = job.planes;
  Station station{"plane " + planes[p].name,
                  planes[p].radius.value().si * ComplexVector::Unit(std::ssize(planes), p),
                  1.0 / planes.size()};
  if (planes.size() != 2) return station;
  const auto& here = planes[p].position;
  const auto& other = planes[1 - p].position;
  // Only between the planes: outside them the lever rule would allow each more than the whole.
  if (job.nameplate.mass_centre && here && other && here != other) {
    const double share = lever(*job.nameplate.mass_centre, *here, *other);
    if (share > 0 && share < 1) station.load_share = share;
  }
  return station;
}

/// The standards' limits are for the bearings. Where the job does not place them, the correction planes stand
/// in.
std::vector<Station> stations_of(const Job& job) {
  std::vector<Station> stations;
  const auto& bearings = job.nameplate.bearings;
  if (!bearings || job.planes.size() == 1) {
    for (std::size_t p = 0; p < job.planes.size(); ++p) stations.push_back(plane_station(job, p));
    return stations;
  }
  for (const int b : {0, 1}) {
    const auto share = [&](Length at) { return lever(at, (*bearings)[b], (*bearings)[1 - b]); };
    Station station{fmt::format("bearing {}", b + 1), ComplexVector(std::ssize(job.planes)),
                    job.nameplate.mass_centre ? share(*job.nameplate.mass_centre) : 0.5};
    for (Index p = 0; p < station.per_weight.size(); ++p) {
      station.per_weight(p) = job.planes[p].radius.value().si * share(job.planes[p].position.value());
    }
    stations.push_back(std::move(station));
  }
  return stations;
}

/// Residual unbalance is what the weights lack of those that would cancel the readings best, free of all
/// limits.
class ResidualUnbalance {
 public:
  ResidualUnbalance(const Evidence& evidence, Warnings& warnings) : evidence_(evidence) {
    const Solution free = solve({.planes = std::vector<Plane>(evidence.job.planes.size())}, evidence.machine);
    const Index told_apart =
        std::min(free.problem.directions.cols(), (free.problem.weights.array() != 0).count());
    if (told_apart < free.weights.size()) {
      warnings.push_back({code::verdict_incomplete,
                          "the readings do not tell all the planes apart, so their residual "
                          "unbalance is unknown: add a sensor or a speed, or judge the vibration"});
      return;
    }
    cancelling_ = free.weights;
    samples_ = plausible_weights(free.problem, evidence.plausible);
  }

  [[nodiscard]] Criterion against(const std::string& rule, const Station& station, Unbalance limit) const {
    Criterion criterion{rule, station.name, unbalance_scale(evidence_.job), limit.si};
    if (cancelling_.size() == 0) return criterion;
    const double radius = radius95(samples_, cancelling_, station.per_weight);
    const auto level = [&](const ComplexVector& weights) {
      return Level{std::abs((weights - cancelling_).cwiseProduct(station.per_weight).sum()), radius};
    };
    criterion.last_run = level(evidence_.last_weights);
    criterion.predicted = level(evidence_.new_weights);
    return criterion;
  }

 private:
  const Evidence& evidence_;
  ComplexVector cancelling_;
  std::vector<ComplexVector> samples_;
};

/// The unbalance that a row stands for, in its own size: 1 for a mode's row. Near a critical, a reading is
/// put down to the plane that moves it most. Zero for a row that shows no mode.
double modal_unbalance_per_size(const Evidence& evidence, Index i) {
  const Row& row = evidence.machine.rows[i];
  if (row.kind == Row::Kind::mode_unbalance) return 1;
  if (row.importance == 0 || std::ranges::count(evidence.job.verdict.critical_conditions, row.condition) == 0)
    return 0;
  double strongest = 0;
  for (Index p = 0; p < evidence.machine.influence.cols(); ++p) {
    strongest = std::max(
        strongest, std::abs(evidence.machine.influence(i, p)) / evidence.job.planes[p].radius.value().si);
  }
  return strongest > 0 ? 1 / strongest : 0;
}

void judge_modes(const Evidence& evidence, const std::string& grade, Unbalance rigid, Verdict& verdict) {
  const Criterion blank{fmt::format("ISO 21940-12, {:.0f} % of {} for each mode", 100 * modal_share, grade),
                        "modes", unbalance_scale(evidence.job), modal_share * rigid.si};
  const auto last = predict(evidence.machine, evidence.last_weights);
  const auto next = predict(evidence.machine, evidence.new_weights);
  const std::size_t before = verdict.criteria.size();
  for (Index i = 0; i < std::ssize(last); ++i) {
    const double factor = modal_unbalance_per_size(evidence, i);
    if (factor == 0) continue;
    Criterion& criterion = verdict.criteria.emplace_back(blank);
    criterion.subject = label_of(evidence.machine.rows[i]);
    criterion.last_run = {factor * std::abs(last[i].value), factor * last[i].radius95};
    criterion.predicted = {factor * std::abs(next[i].value), factor * next[i].radius95};
  }
  if (verdict.criteria.size() > before) return;
  verdict.criteria.push_back(blank);
  verdict.warnings.push_back({code::verdict_incomplete,
                              "nothing measured shows a mode's unbalance: take runs near each "
                              "critical speed, and list their conditions under modal"});
}

}  // namespace

void judge_unbalance(const Evidence& evidence, Verdict& verdict) {
  const Job& job = evidence.job;
  const VerdictOptions& rules = job.verdict;
  if (!rules.grade && !rules.api && rules.unbalance.empty()) return;
  const ResidualUnbalance residual(evidence, verdict.warnings);
  if (rules.grade) {
    const std::string grade = fmt::format("G{:g}", 1e3 * *rules.grade);
    const Unbalance whole =
        permissible_unbalance(*rules.grade, job.nameplate.mass.value(), job.nameplate.speed.value());
    const std::vector<Station> stations = stations_of(job);
    for (const Station& station : stations) {
      const double share = stations.size() == 2 ? bearing_share(station.load_share) : station.load_share;
      verdict.criteria.push_back(
          residual.against("ISO 21940-11:2016, " + grade, station, {share * whole.si}));
    }
    if (rules.modal) judge_modes(evidence, grade, whole, verdict);
  }
  for (const Station& station : rules.api ? stations_of(job) : std::vector<Station>()) {
    const Mass load{std::abs(station.load_share) * job.nameplate.mass.value().si};
    verdict.criteria.push_back(
        residual.against("API 4W/N", station, api_unbalance(load, job.nameplate.speed.value())));
  }
  for (std::size_t p = 0; p < rules.unbalance.size(); ++p) {
    if (const auto limit = rules.unbalance[p])
      verdict.criteria.push_back(
          residual.against("The job's limit on unbalance", plane_station(job, p), *limit));
  }
}

}  // namespace heavyspot
