#include "balance/history/lessons.h"

#include <fmt/core.h>

#include <algorithm>

#include "balance/influence/estimate.h"
#include "balance/known_unbalance.h"
#include "balance/solve/span.h"
#include "core/text.h"
#include "rotor/rotor.h"

namespace heavyspot::history {
namespace {

constexpr double same_speed = 0.02;
constexpr double same_mass = 0.05;
/// A job without trial runs counts if its weights left no more than this share of the vibration.
constexpr double finished_share = 0.3;
/// The last step to the best weights does not chase effects under this share of the planes' own.
constexpr double least_effect_share = 0.01;

template <class Named>
std::size_t namesake_in(const std::vector<Named>& all, const std::string& name, std::string_view kind) {
  const auto found = std::ranges::find(all, name, &Named::name);
  if (found != all.end()) return found - all.begin();
  throw BadInput(code::bad_value,
                 fmt::format("it has no {} {}: sister jobs must give their sensors and planes the same names",
                             kind, in_quotes(name)));
}

bool angles_differ(const std::optional<double>& a, const std::optional<double>& b) {
  return a && b && std::abs(std::remainder(*a - *b, two_pi)) > radians(2);
}

bool places_differ(const std::optional<Length>& a, const std::optional<Length>& b) {
  return a && b && std::abs(a->si - b->si) > 0.005;
}

std::optional<double> rotor_mass(const Job& job) {
  if (job.nameplate.mass) return job.nameplate.mass->si;
  return job.rotor ? std::optional(mass_properties(*job.rotor).mass) : std::nullopt;
}

[[noreturn]] void refuse_difference(const std::string& what) {
  throw BadInput(code::bad_value,
                 what + " differs from this job's: only jobs measured in the same way can be learnt from");
}

std::size_t same_sensor(const Job& past, const Sensor& sensor) {
  const std::size_t s = namesake_in(past.sensors, sensor.name, "sensor");
  const Sensor& theirs = past.sensors[s];
  if (theirs.scale.unit.dimension != sensor.scale.unit.dimension ||
      angles_differ(theirs.direction, sensor.direction) || places_differ(theirs.position, sensor.position)) {
    refuse_difference("the kind, position or direction of sensor " + in_quotes(sensor.name));
  }
  return s;
}

/// The new job with the past one's comparable runs in place of its own.
Job in_new_terms(const Job& job, const Job& past) {
  if (angles_differ(past.geometry.keyphase_angle, job.geometry.keyphase_angle) ||
      (past.mark_edge && job.mark_edge && past.mark_edge != job.mark_edge)) {
    refuse_difference("its key-phase's angle or edge");
  }
  const auto mass = rotor_mass(job);
  const auto past_mass = rotor_mass(past);
  if (mass && past_mass && std::abs(*past_mass / *mass - 1) > same_mass)
    refuse_difference("its rotor's mass");
  if (past.planes.size() > job.planes.size()) refuse_difference("its number of planes");
  Job restated{.sensors = job.sensors, .planes = job.planes};
  for (const Run& run : past.runs) {
    restated.runs.push_back(
        {run.name, run.condition, {}, std::vector<std::optional<Reading>>(job.sensors.size())});
  }
  for (const std::size_t s : sensors_read(job, job.runs.front())) {
    const std::size_t theirs = same_sensor(past, job.sensors[s]);
    restated.sensors[s].runout = past.sensors[theirs].runout;
    for (std::size_t r = 0; r < past.runs.size() && past.sensors[theirs].importance > 0; ++r)
      restated.runs[r].readings[s] = past.runs[r].readings[theirs];
  }
  for (const Plane& plane : job.planes) {
    const std::size_t p = namesake_in(past.planes, plane.name, "plane");
    const Plane& theirs = past.planes[p];
    if (places_differ(theirs.position, plane.position))
      refuse_difference("the position of plane " + in_quotes(plane.name));
    const double leverage = theirs.radius && plane.radius ? theirs.radius->si / plane.radius->si : 1;
    for (std::size_t r = 0; r < past.runs.size(); ++r)
      restated.runs[r].weights.push_back(leverage * past.runs[r].weights[p]);
  }
  std::erase_if(restated.runs, [&](const Run& run) { return !is_comparable(job, run); });
  return restated;
}

std::optional<ComplexMatrix> own_influence(const Job& past) {
  try {
    const Sensitivity machine = influence::estimate(past);
    ComplexMatrix influence = ComplexMatrix::Zero(std::ssize(past.sensors), machine.influence.cols());
    for (Index i = 0; i < machine.influence.rows(); ++i)
      influence.row(machine.rows[i].sensor.value()) = machine.influence.row(i);
    return influence;
  } catch (const CannotAnswer&) {
    return std::nullopt;  // It had no trial runs, or weak ones.
  }
}

Lesson runs_of(const std::string& name, const Job& past, const Job& job) {
  const Index runs = std::ssize(past.runs);
  Lesson lesson{name, ComplexMatrix(std::ssize(job.sensors), runs),
                ComplexMatrix(std::ssize(job.planes), runs)};
  for (Index r = 0; r < runs; ++r) {
    lesson.vibration.col(r) = vibration_in(past, past.runs[r]);
    lesson.weights.col(r) = weights_in(past.runs[r]);
  }
  return lesson;
}

ComplexMatrix fleet_influence(const std::vector<Lesson>& lessons) {
  const Index planes = lessons.front().weights.rows();
  ComplexMatrix gram = ComplexMatrix::Zero(planes, planes);
  ComplexMatrix moments = ComplexMatrix::Zero(planes, lessons.front().vibration.rows());
  for (const Lesson& lesson : lessons) {
    const ComplexMatrix changes = lesson.weights.colwise() - lesson.weights.rowwise().mean();
    gram += changes.conjugate().lazyProduct(changes.transpose());
    moments += changes.conjugate().lazyProduct(lesson.vibration.transpose());
  }
  ComplexMatrix influence(moments.cols(), planes);
  for (Index s = 0; s < influence.rows(); ++s)
    influence.row(s) = least_squares({gram, -moments.col(s)}).x.transpose();
  return influence;
}

Index quietest_run(const Vector& scale, const Lesson& lesson) {
  Index quietest = 0;
  (scale.asDiagonal() * lesson.vibration).colwise().norm().minCoeff(&quietest);
  return quietest;
}

/// For a job without trials: the fleet's, changed the least to give the one effect that the job saw.
ComplexMatrix borrowed_influence(const Vector& scale, const ComplexMatrix& fleet, const Lesson& lesson) {
  const Index quietest = quietest_run(scale, lesson);
  const ComplexVector step = lesson.weights.col(quietest) - lesson.weights.col(0);
  const ComplexVector miss =
      lesson.vibration.col(quietest) - lesson.vibration.col(0) - fleet.lazyProduct(step);
  return fleet + miss.lazyProduct(step.adjoint()) / step.squaredNorm();
}

/// One step from the quietest run, which on a nonlinear machine is nearer the truth than a fit to all runs.
void find_best(const Vector& scale, Lesson& lesson) {
  const ComplexMatrix& influence = lesson.influence;
  const Index quietest = quietest_run(scale, lesson);
  const Residuals rows{influence, lesson.vibration.col(quietest)};
  const Residuals counted = rows.weighted(scale);
  const Index planes = influence.cols();
  const Residuals hold{least_effect_share * counted.matrix.norm() * ComplexMatrix::Identity(planes, planes),
                       ComplexVector::Zero(planes)};
  const ComplexVector step = least_squares(counted.followed_by(hold)).x;
  lesson.best = lesson.weights.col(quietest) + step;
  lesson.left = rows.at(step);
}

std::string why_unused(const Lesson& lesson, const Vector& scale, bool has_trials) {
  if (lesson.vibration.cols() < 2)
    return "it has fewer than two runs with this job's speed, condition and sensors, and with phase";
  const Vector sizes = (scale.asDiagonal() * lesson.vibration).colwise().norm();
  if (sizes(0) == 0) return "its first run reads nothing";
  const Index quietest = quietest_run(scale, lesson);
  const bool has_weights = lesson.weights.col(quietest) != lesson.weights.col(0);
  if (has_trials || (has_weights && sizes(quietest) <= finished_share * sizes(0))) return "";
  return "it has neither a trial in every plane nor a last run that shows its weights to be right";
}

}  // namespace

bool is_comparable(const Job& job, const Run& run) {
  const Run& first = job.runs.front();
  return run.condition == first.condition &&
         std::ranges::all_of(sensors_read(job, first), [&](std::size_t s) {
           const auto& reading = run.readings[s];
           const auto& speed = first.readings[s].value().speed;
           if (!reading || (!reading->has_phase && reading->value != 0.0)) return false;
           return !speed || !reading->speed || std::abs(reading->speed->si / speed->si - 1) <= same_speed;
         });
}

Lessons lessons_of(const Job& job) {
  const Vector scale = sensor_weights(job);
  Lessons lessons;
  std::vector<std::optional<ComplexMatrix>> influences;
  for (const PastJob& past : job.history) {
    const Job restated = at_place("past job " + past.name, [&] { return in_new_terms(job, *past.job); });
    Lesson lesson = runs_of(past.name, restated, job);
    auto influence = restated.runs.size() > job.planes.size() ? own_influence(restated) : std::nullopt;
    if (const std::string reason = why_unused(lesson, scale, influence.has_value()); !reason.empty()) {
      lessons.warnings.push_back(
          {code::past_job_unused, fmt::format("past job {} is left out: {}", past.name, reason)});
      continue;
    }
    lessons.is_mass_checked |= rotor_mass(job) && rotor_mass(*past.job);
    lessons.each.push_back(std::move(lesson));
    influences.push_back(std::move(influence));
  }
  if (lessons.each.empty()) return lessons;
  lessons.influence = fleet_influence(lessons.each);
  for (std::size_t j = 0; j < influences.size(); ++j) {
    Lesson& lesson = lessons.each[j];
    const auto& own = influences[j];
    lesson.influence = own ? *own : borrowed_influence(scale, lessons.influence, lesson);
    find_best(scale, lesson);
  }
  return lessons;
}

}  // namespace heavyspot::history
