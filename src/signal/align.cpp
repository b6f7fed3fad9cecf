#include "signal/align.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/errors.h"
#include "core/text.h"
#include "signal/excerpt.h"
#include "signal/interpolator.h"

namespace heavyspot {
namespace {

/// Even instants without end, and no channels.
class Metronome : public BlockSource {
 public:
  explicit Metronome(Layout layout) : layout_(std::move(layout)) {}
  [[nodiscard]] const Layout& layout() const override { return layout_; }
  [[nodiscard]] BlockPtr next() override { return std::make_shared<Block>(0, 8192); }
  void rewind() override {}

 private:
  Layout layout_;
};

class AlignedSource : public BlockSource {
 public:
  /// The strand `leading` sets the instants.
  AlignedSource(std::vector<Strand> strands, std::size_t leading) {
    const double leader_start_s = strands[leading].start_s.value_or(0);
    layout_.rate_hz = strands[leading].source->layout().rate_hz;
    layout_.frames = strands[leading].source->layout().frames;
    for (std::size_t s = 0; s < strands.size(); ++s) {
      const Layout& own = strands[s].source->layout();
      const std::size_t first = layout_.channels.size();
      if (own.keyphase && !layout_.keyphase) layout_.keyphase = first + *own.keyphase;
      layout_.channels.insert(layout_.channels.end(), own.channels.begin(), own.channels.end());
      if (s == leading) {
        leader_first_channel_ = first;
        leader_ = std::move(strands[s].source);
      } else {
        const double ticks_a_second = own.rate_hz ? 1 : layout_.rate_hz.value_or(1);
        followers_.push_back({Interpolator(std::move(strands[s].source)), first,
                              strands[s].start_s.value_or(0) - leader_start_s, ticks_a_second});
      }
    }
  }

  [[nodiscard]] const Layout& layout() const override { return layout_; }

  [[nodiscard]] BlockPtr next() override {
    while (!has_ended_) {
      if (!lead_ || used_ == lead_->frames) {
        frames_before_ += std::exchange(used_, 0);
        lead_ = leader_->next();
        has_ended_ = !lead_;
      } else if (BlockPtr block = next_stretch(); block->frames > 0) {
        return block;
      }
    }
    return nullptr;
  }

  void rewind() override {
    leader_->rewind();
    for (Follower& follower : followers_) follower.samples.rewind();
    lead_.reset();
    used_ = frames_before_ = 0;
    has_ended_ = false;
  }

 private:
  struct Follower {
    Interpolator samples;
    std::size_t first_channel;
    double start_s;
    double ticks_a_second;  ///< One with no rate is counted in the leader's frames
  };

  bool follow(double time_s, Block& block, std::size_t frame) {
    bool is_whole = true;
    for (auto& [samples, first_channel, start_s, ticks_a_second] : followers_) {
      const auto found = samples.write_at((time_s - start_s) * ticks_a_second, block, first_channel, frame);
      is_whole = is_whole && found == Interpolator::Found::values;
      has_ended_ = has_ended_ || found == Interpolator::Found::end;
    }
    return is_whole;
  }

  BlockPtr next_stretch() {
    const std::size_t end = std::min(lead_->frames, used_ + 1024 + (1U << 19U) / layout_.channels.size());
    auto block = std::make_shared<Block>(layout_.channels.size(), end - used_);
    const std::size_t led_channels = leader_->layout().channels.size();
    std::vector<double>& times_s = block->times_s;
    for (; used_ < end && !has_ended_; ++used_) {
      const double time_s = time_of_frame(layout_, *lead_, frames_before_, used_);
      if (!follow(time_s, *block, times_s.size())) continue;
      for (std::size_t c = 0; c < led_channels; ++c)
        block->channel(leader_first_channel_ + c)[times_s.size()] = lead_->channel(c)[used_];
      if (!origin_s_) origin_s_ = time_s;
      times_s.push_back(time_s - *origin_s_);
    }
    block->frames = times_s.size();
    if (lead_->times_s.empty() &&
        std::ranges::none_of(followers_, [](const Follower& f) { return f.samples.is_uneven(); }))
      times_s = {};
    return block;
  }

  Layout layout_;
  std::unique_ptr<BlockSource> leader_;
  std::size_t leader_first_channel_ = 0;
  std::vector<Follower> followers_;
  BlockPtr lead_;
  std::size_t used_ = 0;  ///< Frames of `lead_`
  std::size_t frames_before_ = 0;
  std::optional<double> origin_s_;
  bool has_ended_ = false;
};

double rate_or_zero(const Strand& strand) { return strand.source->layout().rate_hz.value_or(0); }

std::size_t frames_in(const Strand& strand) { return strand.source->layout().frames.value(); }

std::string first_channel_of(const Strand& strand) {
  return in_quotes(strand.source->layout().channels[0].name);
}

/// Starts that are years apart are a date and a time since some trigger.
bool share_a_clock(const std::vector<Strand>& strands) {
  return std::ranges::all_of(strands, [&](const Strand& strand) {
    return strand.start_s && strands[0].start_s && std::abs(*strand.start_s - *strands[0].start_s) < 1e8;
  });
}

/// A strand with no rate of its own is taken as sampled with the fastest.
double seconds_in(const Strand& strand, const Strand& fastest) {
  return frames_in(strand) /
         strand.source->layout().rate_hz.value_or(fastest.source->layout().rate_hz.value_or(1));
}

const Strand& fastest_of(const std::vector<Strand>& strands) {
  return *std::ranges::max_element(strands, {}, rate_or_zero);
}

}  // namespace

double Strand::duration() const { return seconds_in(*this, *this); }

std::vector<std::string> drop_brief_strands(std::vector<Strand>& strands) {
  std::vector<double> seconds;
  seconds.reserve(strands.size());
  const Strand& fastest = fastest_of(strands);
  for (const Strand& strand : strands) seconds.push_back(seconds_in(strand, fastest));
  const double longest = std::ranges::max(seconds);
  std::vector<std::string> names;
  for (std::size_t s = 0; s < strands.size(); ++s) {
    if (10 * seconds[s] >= longest) continue;
    for (const Channel& channel : strands[s].source->layout().channels) names.push_back(channel.name);
    strands[s].source.reset();
  }
  std::erase_if(strands, [](const Strand& strand) { return !strand.source; });
  return names;
}

std::optional<std::string> misfit_of(const std::vector<Strand>& strands) {
  const Strand& fastest = fastest_of(strands);
  const double seconds = seconds_in(fastest, fastest);
  const bool has_starts = share_a_clock(strands);
  std::optional<std::string> misfit;
  for (const Strand& strand : strands) {
    const double own = seconds_in(strand, fastest);
    const double step = own / frames_in(strand);
    const double later = has_starts ? *strand.start_s - *fastest.start_s : 0;
    const std::string both = fmt::format("{} and {}", first_channel_of(strand), first_channel_of(fastest));
    if (!(strand.has_own_rate && fastest.has_own_rate) && std::abs(own - seconds) > 0.1 * seconds) {
      throw BadInput(code::bad_file,
                     fmt::format("{} have {} and {} samples but not both a time base, so their rates are in "
                                 "doubt: save the time of each, or leave one out with --only",
                                 both, frames_in(strand), frames_in(fastest)));
    }
    if (std::abs(later) > 1.5 * step) {
      misfit = fmt::format(
          "{} start {:.4g} s apart, and are lined up by those times. Phase between them is only "
          "as good as the clock that gave the times",
          both, std::abs(later));
    } else if (!has_starts && std::abs(strand.start_s.value_or(0)) > 1.5 * step) {
      misfit = fmt::format(
          "{} states a start time that the others do not share, so all are taken to start together. Phase "
          "between them means nothing unless they did",
          first_channel_of(strand));
    } else if (!misfit && std::abs(own - seconds) > 1.5 * step) {
      misfit = fmt::format(
          "{} last {:.6g} and {:.6g} {}, so only the first {:.6g} are used. Phase between them "
          "means nothing unless they started together",
          both, own, seconds, rate_or_zero(fastest) > 0 ? "s" : "samples", std::min(own, seconds));
    }
  }
  return misfit;
}

std::unique_ptr<BlockSource> align(std::vector<Strand> strands) {
  if (!share_a_clock(strands)) {
    for (Strand& strand : strands) strand.start_s = 0;
  }
  const std::size_t leading = &fastest_of(strands) - strands.data();
  return std::make_unique<AlignedSource>(std::move(strands), leading);
}

std::unique_ptr<BlockSource> resampled(std::unique_ptr<BlockSource> source, double rate_hz) {
  std::vector<Strand> strands(2);
  strands[0].source = std::make_unique<Metronome>(Layout{{}, rate_hz, source->layout().frames});
  strands[1].source = std::move(source);
  return std::make_unique<AlignedSource>(std::move(strands), 0);
}

}  // namespace heavyspot
