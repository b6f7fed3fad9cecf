#include "acquire/channel_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "formats/recording_file.h"
#include "signal/channel_names.h"
#include "signal/keyphase/find_channel.h"

namespace heavyspot {
namespace {

std::vector<ChannelSetup> every_input(const Layout& source) {
  std::vector<ChannelSetup> channels;
  for (std::size_t i = 0; i < source.channels.size(); ++i) {
    ChannelSetup& channel = channels.emplace_back(ChannelSetup{.input = std::to_string(i + 1)});
    if (source.keyphase ? i == *source.keyphase : is_named_like_a_tach(source.channels[i]))
      channel.keyphase.emplace();
  }
  return channels;
}

/// A number is always the input's place, whatever the inputs are called.
std::size_t find_input(const Layout& source, const std::string& wanted) {
  for (std::size_t i = 0; i < source.channels.size(); ++i) {
    if (wanted == std::to_string(i + 1)) return i;
  }
  return find_channel(source, wanted);
}

/// What the input is multiplied by. `unit` comes in as the input's and leaves as the channel's.
double gain_into_unit(const ChannelSetup& setup, std::optional<Unit>& unit) {
  double gain = setup.gain.value_or(1);
  if (unit && unit->dimension == Dimension::counts) {
    if (setup.sensitivity && !setup.gain)
      throw BadInput(
          code::bad_value,
          "the input is in counts, and a sensitivity needs volts: add the volts of one count as the gain");
    if (setup.sensitivity) unit.reset();
  }
  if (setup.sensitivity) {
    if (unit && unit->dimension != Dimension::voltage)
      throw BadInput(
          code::bad_value,
          fmt::format("the input is in {} already, not in volts: remove the sensitivity", unit->symbol));
    gain *= setup.sensitivity->gain * (unit ? unit->in_si : 1);
    unit = setup.sensitivity->unit;
  }
  if (!setup.unit) return gain;
  if (unit && unit->dimension == setup.unit->dimension) {
    gain *= unit->in_si / setup.unit->in_si;
  } else if (setup.sensitivity) {
    throw BadInput(code::bad_value, fmt::format("the sensor measures {0}, not {1}: record in {0}. A job can "
                                                "turn that into {1} if they are both motion",
                                                setup.sensitivity->unit.symbol, setup.unit->symbol));
  } else if (unit && !setup.gain) {
    throw BadInput(code::bad_value, fmt::format("the input is in {}, not {}: give a sensitivity or a gain",
                                                unit->symbol, setup.unit->symbol));
  }
  unit = setup.unit;
  return gain;
}

}  // namespace

ChannelMap::ChannelMap(const LiveSetup& setup, const Layout& source, const std::optional<Loopback>& loopback)
    : layout_{.rate_hz = source.rate_hz} {
  if (source.channels.size() > most_live_channels)
    throw BadInput(code::too_large, fmt::format("a live source may have {} channels, not {}",
                                                most_live_channels, source.channels.size()));
  for (const ChannelSetup& channel : setup.channels.empty() ? every_input(source) : setup.channels)
    at_place(channel.place, [&] { add(channel, setup.detector, source, loopback); });
  count_from_keyphase();
  std::vector<std::string> lacking;
  for (const Channel& channel : layout_.channels) {
    if (channel.chain.lacks_loopback) lacking.push_back(channel.name);
  }
  if (lacking.empty()) return;
  warnings_.push_back(
      {code::no_loopback,
       fmt::format("no loop-back calibration covers {}, so full scale is taken as 1 V. Trial runs "
                   "still balance, but limits will be wrong and model-based methods will refuse",
                   list_of(lacking))});
}

void ChannelMap::add(const ChannelSetup& setup, Detector detector, const Layout& source,
                     const std::optional<Loopback>& loopback) {
  Entry entry{.input = find_input(source, setup.input),
              .offset = setup.offset,
              .keyphase = setup.keyphase,
              .alarm = setup.alarm};
  Channel channel = source.channels[entry.input];
  if (loopback && loopback->inputs.contains(entry.input)) {
    const LoopbackInput& measured = loopback->inputs.at(entry.input);
    channel.chain = {.interface_delay_s = measured.delay_s, .highpass_hz = measured.highpass_hz};
    channel.unit = "V";
    entry.gain = measured.full_scale_v;
  }
  std::optional<Unit> unit = find_sensor_unit(channel.unit);
  entry.gain *= gain_into_unit(setup, unit);
  if (unit) channel.unit = unit->symbol;
  entry.detector = setup.detector.value_or(detector);
  channel.name = setup.name.value_or(channel.name);
  const bool is_the_sources_doing = std::ranges::count(source.channels, channel.name, &Channel::name) > 1;
  if (!is_the_sources_doing && std::ranges::count(layout_.channels, channel.name, &Channel::name) > 0)
    throw BadInput(code::bad_value, fmt::format("two channels are called {}: give each its own name",
                                                in_quotes(channel.name)));
  if (setup.direction) channel.direction = setup.direction;
  channel.chain.sensor_delay_s = setup.delay_s.value_or(channel.chain.sensor_delay_s);
  if (entry.keyphase && !layout_.keyphase) layout_.keyphase = entries_.size();
  entries_.push_back(entry);
  layout_.channels.push_back(std::move(channel));
}

/// An unknown delay of the key-phase is an unknown phase of every channel.
void ChannelMap::count_from_keyphase() {
  if (!layout_.keyphase) return;
  const InputChain reference = layout_.channels[*layout_.keyphase].chain;
  for (Channel& channel : layout_.channels) {
    channel.chain.sensor_delay_s -= reference.sensor_delay_s;
    channel.chain.interface_delay_s -= reference.interface_delay_s;
    channel.chain.lacks_loopback |= reference.lacks_loopback;
  }
}

std::string ChannelMap::amplitude_label(std::size_t channel) const {
  const Scale scale{{layout_.channels[channel].unit}, entries_[channel].detector};
  return std::string(trim(scale.label()));
}

std::optional<Packet> ChannelMap::apply(const Packet& raw) const {
  const std::size_t frames = raw.block->frames;
  auto block = std::make_shared<Block>(entries_.size(), frames);
  int unusable = 0;
  for (std::size_t c = 0; c < entries_.size(); ++c) {
    const float* from = raw.block->channel(entries_[c].input).data();
    float* to = block->channel(c).data();
    const auto gain = static_cast<float>(entries_[c].gain);
    const auto offset = static_cast<float>(entries_[c].offset);
#pragma omp simd reduction(+ : unusable)
    for (std::size_t k = 0; k < frames; ++k) {
      to[k] = gain * from[k] + offset;
      unusable += static_cast<int>(!(std::abs(to[k]) < largest_sample));
    }
  }
  if (unusable > 0) return std::nullopt;
  block->times_s.resize(frames);
  for (std::size_t k = 0; k < frames; ++k)
    block->times_s[k] = (raw.first_frame + k) / layout_.rate_hz.value_or(1);
  return Packet{raw.first_frame, std::move(block)};
}

}  // namespace heavyspot
