#include "rotor/studies.h"

#include <fmt/core.h>

#include <algorithm>

namespace heavyspot {
namespace {

RotorModel model_for_forcing(const Rotor& rotor, double top_speed, const Excitation& excitation) {
  return {rotor, {.top_frequency = 1.5 * top_speed, .stations = positions_of(excitation.unbalances)}};
}

/// Even, so that no branch lacks its partner.
int modes_to_hold_criticals(const Rotor& rotor, const std::vector<double>& speeds, double order) {
  const double reach = 1.5 * order * speeds.back();
  const RotorModel model(rotor, {.top_frequency = reach, .tolerance = 1e-3});
  ModeFinder finder(model);
  constexpr int most_found = 30;
  int count = 6;
  for (const double speed : {speeds.front(), speeds.back()}) {
    const auto within_reach = [&](const Mode& mode) { return std::abs(mode.eigenvalue) < reach; };
    count = std::max<int>(
        count, std::ranges::count_if(finder.up_to(reach, speed, count, most_found).modes, within_reach));
  }
  if (count >= most_found) {
    throw BadInput(code::too_large,
                   fmt::format("{} modes or more lie in or near this range: check the speeds and the rotor's "
                               "units, or say how many modes to follow",
                               most_found));
  }
  return count + count % 2;
}

}  // namespace

std::vector<double> RotorLayout::usual_stations() const {
  std::vector<double> stations;
  stations.reserve(sensors.size());
  for (const Marker& sensor : sensors) stations.push_back(sensor.position);
  if (sensors.empty()) {
    for (const Disc& disc : rotor.discs) stations.push_back(disc.position);
  }
  const std::vector<double> bearings = bearing_positions(rotor);
  if (stations.empty()) stations.push_back((bearings.front() + bearings.back()) / 2);
  std::ranges::sort(stations);
  stations.erase(std::unique(stations.begin(), stations.end()), stations.end());
  return stations;
}

ModeStudy study_modes(const Rotor& rotor, double speed, int count) {
  // Heavy damping can bring a mode down from among the higher ones.
  constexpr int spare_modes = 6;
  const RotorModel model = model_for_modes(rotor, speed, count);
  ModeStudy study{rotor, model.mesh().nodes(), ModeFinder(model).at(speed, count + spare_modes),
                  check_tables(rotor, speed, speed)};
  append(study.warnings, check_stability(study.set));
  std::vector<Mode>& modes = study.set.modes;
  modes.resize(std::min<std::size_t>(count, modes.size()));
  const double highest = modes.empty() ? HUGE_VAL : modes.back().frequency();
  std::ranges::copy_if(study.set.nearly_overdamped, std::back_inserter(modes),
                       [&](const Mode& mode) { return mode.frequency() < highest; });
  std::ranges::stable_sort(modes, {}, &Mode::frequency);
  return study;
}

CampbellStudy study_campbell(const Rotor& rotor, const std::vector<double>& speeds, std::optional<int> count,
                             double order, const Progress& progress) {
  const int modes = count ? *count : modes_to_hold_criticals(rotor, speeds, order);
  const RotorModel model = model_for_modes(rotor, speeds.back(), modes);
  CampbellStudy study{rotor.title, campbell_diagram(model, speeds, modes, progress), order};
  study.criticals = critical_speeds(model, study.diagram, order);
  study.warnings = check_tables(rotor, speeds.front(), speeds.back());
  append(study.warnings, study.diagram.warnings);
  return study;
}

ResponseStudy study_response(const Rotor& rotor, const std::vector<double>& speeds,
                             const Excitation& excitation, std::optional<SpeedRange> operating,
                             const Progress& progress) {
  const auto [least, most] = std::ranges::minmax(speeds);
  // A peak that the margin depends on may lie outside the speeds asked for.
  const SpeedRange searched =
      operating ? SpeedRange{std::min(least, 0.7 * operating->least), std::max(most, 1.4 * operating->most)}
                : SpeedRange{least, most};
  const RotorModel model = model_for_forcing(rotor, searched.most, excitation);
  Warnings warnings = check_tables(rotor, searched.least, searched.most);
  append(warnings, check_stability(model, least, most));
  return {rotor.title,
          unbalance_response(model, speeds, excitation.unbalances, excitation.stations, progress),
          find_resonances(model, searched, excitation.unbalances, excitation.stations), operating, warnings};
}

TransientStudy study_transient(const Rotor& rotor, const SpeedHistory& history, const Excitation& excitation,
                               const TransientOptions& options, const Progress& progress) {
  const RotorModel model = model_for_forcing(rotor, history.top_speed(), excitation);
  Warnings warnings = check_tables(rotor, history.least_speed(), history.top_speed());
  append(warnings, check_stability(model, history.least_speed(), history.top_speed()));
  return {rotor.title,
          transient_response(model, history, excitation.unbalances, excitation.stations, options, progress),
          warnings};
}

}  // namespace heavyspot
