// Solves and places the problems in a JSON file, and prints each answer with its shortest time.
#include <cstdio>

#include "balance/place/place_plane.h"
#include "balance/solve/solve.h"
#include "core/text.h"
#include "formats/files.h"
#include "formats/json.h"
#include "timing.h"

namespace heavyspot {
namespace {

/// Repeats the action for about a tenth of a second.
template <class Action>
double shortest_time(const Action& action) {
  return best_time(action, 1 + static_cast<int>(0.1 / best_time(action, 1)));
}

Phasor phasor_of(const Json& parts) { return {parts[0].get<double>(), parts[1].get<double>()}; }

Json time_solve(const Json& problem) {
  const Index rows = std::ssize(problem["rows"]);
  const Index planes = std::ssize(problem["rows"][0]) - 1;
  Sensitivity machine{.as_found = ComplexVector(rows), .influence = ComplexMatrix(rows, planes)};
  Job job{.planes = std::vector<Plane>(planes, {.max_mass = problem.value("max_mass", unlimited)})};
  job.solve.objective =
      static_cast<Objective>(choose(problem["objective"].get<std::string>(), objective_names));
  job.solve.independence = 1e-6;  // Tested, but kept as the peers keep them.
  for (Index i = 0; i < rows; ++i) {
    machine.rows.push_back({.name = std::to_string(i), .sensor = i});
    machine.as_found(i) = phasor_of(problem["rows"][i][0]);
    for (Index p = 0; p < planes; ++p) machine.influence(i, p) = phasor_of(problem["rows"][i][p + 1]);
    if (problem.contains("limits")) job.solve.limits.emplace_back(problem["limits"][i].get<double>());
    if (i < problem.value("minimised", 0)) job.solve.minimise.push_back(i);
    if (!problem.contains("variances")) continue;
    Vector variances(2 * planes + 2);
    for (Index j = 0; j < variances.size(); ++j) variances(j) = problem["variances"][i][j / 2];
    machine.row_covariance.emplace_back(variances.asDiagonal());
  }
  ComplexVector weights;
  Json answer{{"seconds", shortest_time([&] { weights = solve(job, machine).weights; })}};
  for (const Phasor weight : weights) answer["weights"].push_back({weight.real(), weight.imag()});
  return answer;
}

Json time_placement(const Json& problem) {
  Plane plane{.stock = problem["stock"], .tolerance = problem["tolerance"]};
  const int holes = problem["holes"];
  for (int h = 0; h < holes; ++h) plane.holes.push_back({two_pi * h / holes});
  const Phasor target = phasor_of(problem["target"]);
  Placement best;
  const double seconds =
      shortest_time([&] { best = ways_to_place(plane, {.mass = unlimited}, target).front(); });
  return {{"seconds", seconds},
          {"pieces", best.added.size()},
          {"miss", std::abs(best.weight - target)},
          {"proven", best.is_proven}};
}

}  // namespace
}  // namespace heavyspot

int main(int /*count*/, char** words) {
  using namespace heavyspot;
  const Json problem = Json::parse(read_text(words[1]));
  std::puts((problem.contains("holes") ? time_placement(problem) : time_solve(problem)).dump().c_str());
}
