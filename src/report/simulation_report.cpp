#include "report/simulation_report.h"

#include <fmt/format.h>

#include "core/text.h"
#include "report/rotor_terms.h"

namespace heavyspot {
namespace {

/// Each plane that carries a weight, with it in grams and the file's angles.
std::vector<std::pair<std::string, Polar>> fitted_weights(const RigFile& file) {
  std::vector<std::pair<std::string, Polar>> fitted;
  for (std::size_t i = 0; i < file.rig.weights.size(); ++i) {
    if (file.rig.weights[i] == 0.0) continue;
    fitted.emplace_back(file.rig.planes[i].name, to_weight(1e3 * file.rig.weights[i], file.weight_angles));
  }
  return fitted;
}

}  // namespace

std::string text_of(const Simulation& simulation) {
  const Rig& rig = simulation.source.rig;
  const double duration = static_cast<double>(simulation.frames) / rig.rate_hz;
  std::vector<std::string> speeds{show_rpm(rig.speed.at(0).speed)};
  for (const auto& [time, speed] : rig.speed.points()) {
    if (time > 0 && time < duration) speeds.push_back(show_rpm(speed));
  }
  speeds.push_back(show_rpm(rig.speed.at(duration).speed));
  speeds.erase(std::unique(speeds.begin(), speeds.end()), speeds.end());
  std::vector<std::string> weights;
  for (const auto& [plane, weight] : fitted_weights(simulation.source)) {
    weights.push_back(
        fmt::format("{} g at {} in {}", significant(weight.size), show_angle(weight.angle_deg), plane));
  }
  std::vector<std::string> channels;
  for (const auto& [name, unit, direction, chain] : simulation.channels)
    channels.push_back(fmt::format("{} {} [{}]", channels.size() + 1, name, unit));
  return fmt::format(
      "Wrote {}: {:g} s of {}, simulated at {:g} Hz\n  Speed:    {}\n  Weights:  {}\n  Channels: {}\n",
      simulation.output.string(), duration, in_quotes(simulation.source.title), rig.rate_hz,
      fmt::join(speeds, " to "), weights.empty() ? "none" : fmt::to_string(fmt::join(weights, ", ")),
      fmt::join(channels, ", "));
}

Json json_of(const Simulation& simulation) {
  const Rig& rig = simulation.source.rig;
  Json json{{"output", simulation.output.string()},
            {"samples", simulation.frames},
            {"rate_hz", rig.rate_hz},
            {"seed", rig.seed},
            {"channels", Json::array()},
            {"weights", Json::array()}};
  for (const auto& [name, unit, direction, chain] : simulation.channels)
    json["channels"].push_back({{"name", name}, {"unit", unit}});
  for (const auto& [plane, weight] : fitted_weights(simulation.source)) {
    json["weights"].push_back({{"plane", plane}, {"mass_g", weight.size}, {"angle_deg", weight.angle_deg}});
  }
  return json;
}

}  // namespace heavyspot
