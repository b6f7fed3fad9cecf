// Usage: bench_rotor ROSS_FILE LEAST_RAD_S MOST_RAD_S POSITION_M. Prints the times and results of each
// analysis.
#include <fmt/core.h>

#include "formats/json.h"
#include "formats/rotor_file.h"
#include "rotor/rig/virtual_rig.h"
#include "rotor/studies.h"
#include "timing.h"

namespace heavyspot {
namespace {

constexpr double unbalance = 1e-4;

Rotor with_ten_times_the_elements(Rotor rotor) {
  std::vector<ShaftSection> pieces;
  for (const ShaftSection& section : rotor.sections) {
    const double tenth = section.length / 10;
    for (int k = 0; k < 10; ++k)
      pieces.push_back(section.part(section.start + k * tenth, section.start + (k + 1) * tenth));
  }
  rotor.sections = pieces;
  return rotor;
}

// Each time includes meshing and assembly, which ROSS does beforehand.
Json time_response(const Rotor& rotor, SpeedRange range, double position) {
  UnbalanceResponse response;
  const double seconds = best_time([&] {
    response =
        unbalance_response(RotorModel(rotor, {}), range.evenly(500), {{position, unbalance}}, {position});
  });
  Json x;
  for (const Orbit& orbit : response.stations[0].orbits) x.push_back(orbit.x());
  return {{"seconds", seconds}, {"x", x}};
}

Json time_campbell(const Rotor& rotor, SpeedRange range) {
  Campbell diagram;
  const double seconds =
      best_time([&] { diagram = campbell_diagram(RotorModel(rotor, {}), range.evenly(50), 6); });
  Json points;
  for (const Branch& branch : diagram.branches) {
    for (const auto& [speed, mode] : branch) points.push_back({speed, mode.frequency()});
  }
  return {{"seconds", seconds}, {"points", points}};
}

Json time_transient(const Rotor& rotor, SpeedRange range, double position) {
  const double step = two_pi / range.most / 64;
  const SpeedHistory history({{0, range.least}, {1000 * step, range.most}});
  Transient run;
  const double seconds = best_time([&] {
    run =
        transient_response(RotorModel(rotor, {}), history, {{position, unbalance}}, {position}, {step, true});
  });
  return {{"seconds", seconds}, {"times", run.times}, {"x", run.stations[0].x}};
}

/// For each second of a noisy run-up on 24 channels at 51.2 kHz.
double time_rig(const Rotor& rotor, SpeedRange range, double position) {
  constexpr double duration = 10;
  Rig rig{.rotor = rotor,
          .unbalances = {{position, unbalance}},
          .speed = SpeedHistory({{0, range.least}, {duration, range.most}}),
          .ripple = {0.001, 1},
          .keyphase = {.noise = 0.01},
          .rate_hz = 51'200,
          .duration = duration};
  const std::array kinds{Dimension::length, Dimension::velocity, Dimension::acceleration, Dimension::force};
  for (int i = 0; i < 23; ++i) {
    const Dimension reads = kinds.at(i % 4);
    const double at = reads == Dimension::force ? bearing_positions(rotor).front() : rotor.length() * i / 22;
    rig.sensors.push_back(
        {.unit = {"", reads, 1}, .pickup = {at, 0.3 * i, reads}, .noise = 1e-6, .runout = 1e-6});
  }
  return best_time(
             [&] {
               VirtualRig source(rig);
               while (source.next()) {
               }
             },
             3) /
         duration;
}

}  // namespace
}  // namespace heavyspot

int main(int count, char** words) {
  using namespace heavyspot;
  if (count != 5) return 2;
  const Rotor rotor = read_rotor(words[1]);
  const SpeedRange range{std::stod(words[2]), std::stod(words[3])};
  const double position = std::stod(words[4]);
  const Json results{{"response", time_response(rotor, range, position)},
                     {"larger_response", time_response(with_ten_times_the_elements(rotor), range, position)},
                     {"campbell", time_campbell(rotor, range)},
                     {"transient", time_transient(rotor, range, position)},
                     {"rig_seconds", time_rig(rotor, range, position)}};
  fmt::print("{}\n", results.dump());
}
