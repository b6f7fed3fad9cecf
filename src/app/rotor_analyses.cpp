#include "app/rotor_analyses.h"

#include <algorithm>

#include "formats/recording_file.h"
#include "formats/rotor_layout.h"
#include "signal/recording.h"

namespace heavyspot {
namespace {

Rotor rotor_to_analyse(const Path& file, Excitation& excitation) {
  const RotorLayout layout = read_rotor_layout(file);
  at_place(file.string(), [&] { require_stiffness(layout.rotor); });
  for (const PointUnbalance& unbalance : excitation.unbalances) {
    at_place("the unbalance", [&] { require_on_shaft(layout.rotor, unbalance.position); });
  }
  for (const double station : excitation.stations) {
    at_place("the station", [&] { require_on_shaft(layout.rotor, station); });
  }
  if (excitation.stations.empty()) excitation.stations = layout.usual_stations();
  return layout.rotor;
}

Rotor rotor_to_analyse(const Path& file) {
  Excitation none;
  return rotor_to_analyse(file, none);
}

}  // namespace

RotorLayout show_rotor(const Path& file, const std::optional<Path>& markers_from) {
  return read_rotor_layout(file, markers_from);
}

ModeStudy rotor_modes(const Path& file, double speed, int count) {
  return study_modes(rotor_to_analyse(file), speed, count);
}

CampbellStudy rotor_campbell(const Path& file, std::vector<double> speeds, std::optional<int> count,
                             double order, const Progress& progress) {
  std::ranges::sort(speeds);
  speeds.erase(std::unique(speeds.begin(), speeds.end()), speeds.end());
  if (speeds.size() < 2) {
    throw BadInput(code::bad_value, "a Campbell diagram needs a range of speeds, such as 0..6000");
  }
  return study_campbell(rotor_to_analyse(file), speeds, count, order, progress);
}

ResponseStudy rotor_response(const Path& file, const std::vector<double>& speeds, Excitation excitation,
                             std::optional<SpeedRange> operating, const Progress& progress) {
  if (operating && operating->least == 0) {
    throw BadInput(code::bad_value,
                   "the operating range starts at zero: give the lowest speed of steady service");
  }
  const Rotor rotor = rotor_to_analyse(file, excitation);
  return study_response(rotor, speeds, excitation, operating, progress);
}

SpeedHistory load_speed_history(const Path& table) {
  const OpenRecording file = open_timed_recording(table, {.stamps_are_exact = true});
  // A recording can spare a damaged line, but each point of a history matters.
  if (!file.warnings.empty())
    throw BadInput(code::bad_file, file.warnings.front().message + ". Mend the table");
  const Recording recording = record(*file.source);
  return at_place(table.string(), [&] {
    const std::vector<Channel>& channels = recording.layout().channels;
    if (channels.size() != 1) {
      throw BadInput(
          code::bad_file,
          "a speed history has two columns, such as 'time [s]' and 'speed [rpm]': remove the others");
    }
    const Unit unit = parse_unit(channels[0].unit.empty() ? "rpm" : channels[0].unit, Dimension::speed);
    const std::vector<double> times = recording.times_s();
    std::vector<SpeedHistory::Point> points;
    for (const float speed : recording.samples(0))
      points.push_back({times[points.size()], speed * unit.in_si});
    return SpeedHistory(points);
  });
}

TransientStudy rotor_transient(const Path& file, const SpeedHistory& history, Excitation excitation,
                               const TransientOptions& options, const Progress& progress) {
  const Rotor rotor = rotor_to_analyse(file, excitation);
  return study_transient(rotor, history, excitation, options, progress);
}

}  // namespace heavyspot
