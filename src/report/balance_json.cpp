#include "report/balance_report.h"

namespace heavyspot {
namespace {

Json readings_json(const Job& job) {
  Json all = Json::array();
  for (const Run& run : job.runs) {
    for (std::size_t s = 0; s < run.readings.size(); ++s) {
      const auto& reading = run.readings[s];
      if (!reading) continue;
      const Sensor& sensor = job.sensors[s];
      const Polar shown = to_meter(reading->value, job.conventions.phase, sensor.scale);
      all.push_back({{"run", run.name},
                     {"sensor", sensor.name},
                     {"rpm", reading->speed ? Json(rpm(*reading->speed)) : Json()},
                     {"amplitude", shown.size},
                     {"phase_deg", reading->has_phase ? Json(shown.angle_deg) : Json()},
                     {"unit", sensor.scale.label()}});
    }
  }
  return all;
}

}  // namespace

Json balance_json(const Job& job, const Result& result) {
  Json corrections = Json::array();
  for (std::size_t p = 0; p < job.planes.size(); ++p) {
    const Polar ideal = to_weight(result.corrections[p].ideal, job.conventions.weight_angles);
    corrections.push_back(
        {{"plane", job.planes[p].name}, {"mass_g", 1e3 * ideal.size}, {"angle_deg", ideal.angle_deg}});
  }
  return {{"method", name_of(job.method, method_names)},
          {"corrections", corrections},
          {"readings", readings_json(job)}};
}

}  // namespace heavyspot
