#include "signal/tracking/vector_survey.h"

#include <algorithm>
#include <numeric>

#include "signal/calibration.h"
#include "signal/tracking/vector_warnings.h"

namespace heavyspot {
namespace {

std::vector<TrendPoint> trend_of(const Track& track, const SteadyPart& steady) {
  constexpr std::size_t most_points = 400;
  const std::size_t count = std::clamp<std::size_t>(track.turns.size() / 4, 1, most_points);
  std::vector<std::size_t> all(track.turns.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<TrendPoint> trend(count);
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t first = k * all.size() / count;
    const auto turns = std::span(all).subspan(first, (k + 1) * all.size() / count - first);
    TrendPoint& point = trend[k];
    for (const std::size_t i : turns) {
      point.time_s += track.turns[i].time_s / turns.size();
      point.speed.si += track.turns[i].speed.si / turns.size();
    }
    point.is_used = std::ranges::binary_search(steady.turns, turns[turns.size() / 2]);
    for (std::size_t c = 0; c < track.turns[0].channels.size(); ++c)
      point.vectors.push_back(mean_vector(track, turns, c));
  }
  return trend;
}

void undo_chain(const InputChain& chain, std::size_t channel, Track& track) {
  if (chain.sensor_delay_s == 0 && chain.interface_delay_s == 0 && chain.highpass_hz == 0) return;
  for (Turn& turn : track.turns) {
    turn.channels[channel].first *= std::complex<float>(chain_factor(chain, turn.speed));
    turn.channels[channel].second *= std::complex<float>(chain_factor(chain, {2 * turn.speed.si}));
  }
}

}  // namespace

VectorSurvey survey_vectors(BlockSource& source, const TrackOptions& options, std::optional<Speed> near,
                            const Progress& progress) {
  Track track = track_orders(source, options, progress);
  const std::vector<Channel>& channels = source.layout().channels;
  for (std::size_t c = 0; c < options.channels.size(); ++c)
    undo_chain(channels[options.channels[c]].chain, c, track);
  VectorSurvey survey{.keyphase = channels[options.keyphase_channel],
                      .edge = options.keyphase.edge,
                      .pulse = pulse_shape(track.marks),
                      .pulses = track.marks.turns.size(),
                      .steady = find_steady_part(track, near)};
  survey.trend = trend_of(track, survey.steady);
  survey.warnings = keyphase_warnings(track.marks, survey.keyphase.name);
  append(survey.warnings, speed_warnings(track, survey.steady));
  for (std::size_t c = 0; c < options.channels.size(); ++c) {
    const Channel& channel = survey.channels.emplace_back(channels[options.channels[c]]);
    const MeanVector& vector = survey.vectors.emplace_back(mean_vector(track, survey.steady.turns, c));
    append(survey.warnings, signal_warnings(vector, channel.name));
    if (const auto dropout = dropout_warning(track, survey.steady, c, channel.name))
      survey.warnings.push_back(*dropout);
    append(survey.warnings, diagnosis_warnings(vector, channel.name));
  }
  return survey;
}

}  // namespace heavyspot
