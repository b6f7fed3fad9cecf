#include "signal/excerpt.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/errors.h"
#include "core/parallel.h"
#include "core/text.h"
#include "core/vector_code.h"
#include "signal/recording.h"

namespace heavyspot {
namespace {

/// Passes each block of another source through a function, which also learns how many frames went before. An
/// empty block that it returns is passed over, and a null one ends the stream.
class FilteredSource : public BlockSource {
 public:
  using Filter = std::function<BlockPtr(BlockPtr, std::size_t frames_before)>;

  FilteredSource(std::unique_ptr<BlockSource> inner, Layout layout, Filter filter)
      : inner_(std::move(inner)), layout_(std::move(layout)), filter_(std::move(filter)) {}

  [[nodiscard]] const Layout& layout() const override { return layout_; }
  [[nodiscard]] BlockPtr next() override {
    while (BlockPtr block = inner_->next()) {
      const std::size_t before = std::exchange(frames_, frames_ + block->frames);
      if (filter_) block = filter_(std::move(block), before);
      if (!block || block->frames > 0) return block;
    }
    return nullptr;
  }
  void rewind() override {
    inner_->rewind();
    frames_ = 0;
  }

 private:
  std::unique_ptr<BlockSource> inner_;
  Layout layout_;
  Filter filter_;
  std::size_t frames_ = 0;
};

HEAVYSPOT_VECTOR_CLONES bool are_all_below(std::span<const float> samples, float largest) {
  const float* values = samples.data();
  int bad = 0;
#pragma omp simd reduction(+ : bad)
  for (std::size_t i = 0; i < samples.size(); ++i) bad += static_cast<int>(!(std::abs(values[i]) < largest));
  return bad == 0;
}

}  // namespace

std::unique_ptr<BlockSource> pick_channels(std::unique_ptr<BlockSource> source,
                                           const std::vector<PickedChannel>& picked) {
  const Layout& all = source->layout();
  Layout layout{.rate_hz = all.rate_hz, .frames = all.frames};
  for (const auto& [index, name] : picked) {
    if (all.keyphase == index) layout.keyphase = layout.channels.size();
    layout.channels.emplace_back(all.channels[index]).name = name;
  }
  FilteredSource::Filter filter;
  if (picked.size() < all.channels.size()) {
    filter = [picked](const BlockPtr& block, std::size_t) {
      auto some = std::make_shared<Block>(picked.size(), block->frames);
      for (std::size_t c = 0; c < picked.size(); ++c)
        std::ranges::copy(block->channel(picked[c].index), some->channel(c).begin());
      some->times_s = block->times_s;
      return some;
    };
  }
  return std::make_unique<FilteredSource>(std::move(source), std::move(layout), std::move(filter));
}

std::unique_ptr<BlockSource> between_times(std::unique_ptr<BlockSource> source, double from_s, double to_s) {
  Layout layout = source->layout();
  if (!layout.rate_hz)
    throw BadInput(code::missing_key,
                   "a time window needs a time base: give the rate, or name the time column");
  if (to_s <= from_s) {
    throw BadInput(
        code::bad_value,
        fmt::format("the window from {:g} s to {:g} s is empty: end it after it starts", from_s, to_s));
  }
  layout.frames = std::max(
      std::min<double>(layout.frames.value(), to_s * *layout.rate_hz) - from_s * *layout.rate_hz, 1.0);
  const double slack = 1e-3 / *layout.rate_hz;
  auto cut = [=, origin_s = std::optional<double>()](const BlockPtr& block,
                                                     std::size_t before) mutable -> BlockPtr {
    const auto frames_before = [&](double time_s) -> std::size_t {
      if (!block->times_s.empty())
        return std::ranges::lower_bound(block->times_s, time_s) - block->times_s.begin();
      return std::clamp<double>(std::ceil(time_s * *layout.rate_hz) - before, 0, block->frames);
    };
    const std::size_t first = frames_before(from_s - slack);
    const std::size_t end = frames_before(to_s - slack);
    if (end == 0) return nullptr;
    auto part = std::make_shared<Block>(layout.channels.size(), end - first);
    for (std::size_t c = 0; c < layout.channels.size(); ++c)
      std::ranges::copy(block->channel(c).subspan(first, end - first), part->channel(c).begin());
    for (std::size_t k = first; k < end && !block->times_s.empty(); ++k) {
      if (!origin_s) origin_s = block->times_s[k];
      part->times_s.push_back(block->times_s[k] - *origin_s);
    }
    return part;
  };
  return std::make_unique<FilteredSource>(std::move(source), layout, std::move(cut));
}

std::unique_ptr<BlockSource> counted(std::unique_ptr<BlockSource> source, std::size_t memory_bytes,
                                     const Progress& progress) {
  Layout layout = source->layout();
  const std::size_t frames_kept = memory_bytes / (sizeof(float) * layout.channels.size() + sizeof(double));
  std::vector<BlockPtr> blocks;
  std::size_t frames = 0;
  while (BlockPtr block = source->next()) {
    frames += block->frames;
    blocks.push_back(std::move(block));
    if (frames > frames_kept) blocks.clear();
    progress("Reading", 1.0 * frames / layout.frames.value());
  }
  if (frames == 0) {
    throw BadInput(
        code::bad_value,
        "no samples are left: a window counts from the first sample and must start within the record, "
        "and channels must overlap in time");
  }
  if (!blocks.empty()) return std::make_unique<Recording>(std::move(layout), std::move(blocks));
  source->rewind();
  layout.frames = frames;
  return std::make_unique<FilteredSource>(std::move(source), std::move(layout), nullptr);
}

std::unique_ptr<BlockSource> refusing_unusable(std::unique_ptr<BlockSource> source, float largest,
                                               std::string place, double start_s) {
  const Layout layout = source->layout();
  auto check = [=, place = std::move(place)](BlockPtr block, std::size_t before) {
    const auto check_channel = [&](std::size_t c) {
      const auto samples = block->channel(c);
      if (are_all_below(samples, largest)) return;
      const std::size_t k =
          std::ranges::find_if(samples, [&](float x) { return !(std::abs(x) < largest); }) - samples.begin();
      const std::string when =
          layout.rate_hz ? fmt::format("{:.4f} s", start_s + time_of_frame(layout, *block, before, k))
                         : fmt::format("sample {}", before + k + 1);
      throw BadInput(
          code::bad_file,
          fmt::format("{}: channel {} holds {} at {}, which is no usable number: leave that part out "
                      "with --from or --to, or that channel with --only",
                      place, in_quotes(layout.channels[c].name),
                      std::isnan(samples[k]) ? "NaN" : fmt::format("{}", samples[k]), when));
    };
    const std::size_t channels = layout.channels.size();
    const std::size_t shares = channels * block->frames > 1U << 20U ? channels : 1;
    parallel_for(shares, [&](std::size_t share) {
      for (std::size_t c = share; c < channels; c += shares) check_channel(c);
    });
    return block;
  };
  return std::make_unique<FilteredSource>(std::move(source), layout, std::move(check));
}

}  // namespace heavyspot
