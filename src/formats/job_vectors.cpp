#include "formats/job_vectors.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "balance/method_needs.h"
#include "core/text.h"
#include "formats/vector_table.h"
#include "signal/channel_names.h"

namespace heavyspot {
namespace {

constexpr std::size_t most_table_speeds = 60;

/// A sensor's vectors in SI, in the order taken.
using Locus = std::vector<std::pair<Speed, Phasor>>;

/// The curves whose names hold the words of `wanted`, or the one with that number.
std::vector<std::size_t> curves_called(const std::string& wanted, const std::vector<VectorCurve>& curves) {
  const auto words = words_of(wanted);
  std::vector<std::size_t> found;
  for (std::size_t c = 0; c < curves.size(); ++c) {
    const auto own = words_of(curves[c].name);
    if (own == words) return {c};
    if (!words.empty() && std::search(own.begin(), own.end(), words.begin(), words.end()) != own.end())
      found.push_back(c);
  }
  for (std::size_t c = 0; c < curves.size() && found.size() != 1; ++c) {
    if (wanted == std::to_string(c + 1)) return {c};
  }
  return found;
}

const VectorCurve& curve_for(std::size_t sensor, const std::vector<VectorCurve>& curves,
                             const JobFile& file) {
  const std::string& name = file.job.sensors[sensor].name;
  const auto& channel = file.inputs[sensor].channel;
  const auto found = curves_called(channel.value_or(name), curves);
  if (found.size() == 1) return curves[found[0]];
  if (curves.size() == 1 && file.inputs.size() == 1 && !channel) return curves[0];
  throw BadInput(
      code::missing_key,
      fmt::format("say which of {} belongs to sensor {}: give the sensor a channel, with words from that "
                  "heading or its number from 1 to {}",
                  list_of(names_of(curves)), in_quotes(name), curves.size()));
}

Locus locus_of(const VectorCurve& curve, const Sensor& sensor, Sense sense) {
  const Scale scale{curve.unit.value_or(sensor.scale.unit), curve.detector.value_or(sensor.scale.detector)};
  const auto derivatives = derivatives_between(scale.unit.dimension, sensor.scale.unit.dimension);
  if (!derivatives) {
    throw BadInput(code::bad_value, fmt::format("{} is in {}, but sensor {} is in {}: correct one of them",
                                                in_quotes(curve.name), scale.unit.symbol,
                                                in_quotes(sensor.name), sensor.scale.unit.symbol));
  }
  Locus locus;
  for (const auto& [speed, amplitude, phase_deg] : curve.points) {
    locus.emplace_back(speed, from_meter(amplitude, phase_deg, curve.sense.value_or(sense), scale) *
                                  std::pow(Phasor(0, speed.si), *derivatives));
  }
  return locus;
}

std::vector<Locus> loci_of(const std::vector<VectorCurve>& curves, const JobFile& file, Sense sense) {
  std::vector<Locus> loci;
  std::set<const VectorCurve*> taken;
  for (const Sensor& sensor : file.job.sensors) {
    const VectorCurve& curve = curve_for(loci.size(), curves, file);
    if (!taken.insert(&curve).second)
      throw BadInput(code::bad_value,
                     fmt::format("two sensors take {}: give each its own channel", in_quotes(curve.name)));
    loci.push_back(locus_of(curve, sensor, sense));
  }
  return loci;
}

const Locus::value_type& nearest_row(const Locus& locus, Speed speed) {
  return *std::ranges::min_element(locus, {},
                                   [&](const auto& row) { return std::abs(row.first.si - speed.si); });
}

/// The mean of every pass through the speed, between rows up to a tenth of it apart; else a row within 2 %.
std::optional<Reading> table_reading(const Locus& locus, Speed speed) {
  Phasor sum;
  double passes = 0;
  for (std::size_t k = 0; k < locus.size(); ++k) {
    const auto& [from, here] = locus[k];
    const auto& [to, next] = locus[std::min(k + 1, locus.size() - 1)];
    const bool is_between =
        (from.si - speed.si) * (to.si - speed.si) < 0 && std::abs(to.si - from.si) <= 0.1 * speed.si;
    if (from != speed && !is_between) continue;
    sum += from == speed ? here : here + (next - here) * (speed.si - from.si) / (to.si - from.si);
    ++passes;
  }
  if (passes > 0) return Reading{.value = sum / passes, .speed = speed};
  const auto& [near, value] = nearest_row(locus, speed);
  if (std::abs(near.si / speed.si - 1) > 0.02) return std::nullopt;
  return Reading{.value = value, .speed = near};
}

/// For a method that fits a whole sweep, or for a table taken at one speed.
TableSpeeds speeds_of_table(const Locus& locus, const Job& job) {
  TableSpeeds all;
  for (const auto& [speed, value] : locus) all.push_back(speed);
  std::ranges::sort(all);
  if (all.back().si <= 1.02 * all.front().si) return {all[all.size() / 2]};
  if (!needs_of(job).sweeps) {
    throw BadInput(
        code::missing_key,
        fmt::format("the table runs from {:.0f} to {:.0f} rpm: say where to balance, with speed = \"{:.0f} "
                    "rpm\" or a list of speeds",
                    rpm(all.front()), rpm(all.back()), rpm(all.back())));
  }
  all.erase(std::unique(all.begin(), all.end()), all.end());
  const std::size_t count = std::min(all.size(), most_table_speeds);
  TableSpeeds some;
  for (std::size_t k = 0; k < count; ++k) some.push_back(all[k * (all.size() - 1) / (count - 1)]);
  return some;
}

RunInput run_at(Speed speed, const std::vector<Locus>& loci, RunInput input, bool may_lack, const Job& job) {
  input.speed = speed;
  for (std::size_t s = 0; s < loci.size(); ++s) {
    input.run.readings[s] = table_reading(loci[s], speed);
    if (input.run.readings[s] || may_lack) continue;
    throw CannotAnswer(
        code::speed_mismatch,
        fmt::format("sensor {} has no vector near {:.0f} rpm, the nearest being at {:.0f} rpm: choose "
                    "another speed, or export rows closer together",
                    in_quotes(job.sensors[s].name), rpm(speed), rpm(nearest_row(loci[s], speed).first)));
  }
  return input;
}

}  // namespace

std::vector<RunInput> read_vector_runs(const TomlValue& table, const RunInput& input, const Terms& terms,
                                       const JobFile& file, TableSpeeds& speeds) {
  const TomlValue named = table.at("vectors");
  const Sense sense = require_phase(terms, named);
  const auto listed = table.list("speeds");
  if (!listed.empty() && input.speed) listed[0].fail("the run also has a speed: keep one");
  if (listed.size() > most_table_speeds)
    listed[0].fail(fmt::format("the limit is {} speeds", most_table_speeds), code::too_large);
  TableSpeeds own = input.speed ? TableSpeeds{*input.speed} : TableSpeeds();
  for (const TomlValue& speed : listed) own.push_back({speed.positive_si(Dimension::speed)});
  if (!own.empty() && !input.is_slow_roll) speeds = own;
  if (own.empty() && !input.is_slow_roll) own = speeds;
  const auto slow_roll = table.find("slow_roll_speed");
  const Speed slow{slow_roll ? slow_roll->positive_si(Dimension::speed) : 0};
  const Path path = named.path();

  return at_place(named.place(), [&] {
    const std::vector<Locus> loci = loci_of(read_vector_table(path), file, sense);
    const MethodNeeds needs = needs_of(file.job);
    const bool takes_all = own.empty();
    if (takes_all) own = speeds_of_table(loci[0], file.job);
    std::vector<RunInput> runs;
    for (const Speed speed : own) {
      if (takes_all && speed.si <= 2 * slow.si) continue;
      std::string& condition =
          runs.emplace_back(run_at(speed, loci, input, takes_all, file.job)).run.condition;
      if (own.size() > 1 && (!needs.model || needs.takes_sweeps))
        condition += fmt::format("{}{:.6g} rpm", condition.empty() ? "" : ", ", rpm(speed));
    }
    if (slow_roll) runs.emplace_back(run_at(slow, loci, input, false, file.job)).is_slow_roll = true;
    return runs;
  });
}

}  // namespace heavyspot
