#include "acquire/sources/paced.h"

#include <algorithm>
#include <cmath>
#include <thread>
#include <utility>

namespace heavyspot {
namespace {

class PacedSource : public LiveSource {
 public:
  explicit PacedSource(std::shared_ptr<BlockSource> source)
      : source_(std::move(source)), rate_hz_(source_->layout().rate_hz.value_or(1)), block_(source_->next()) {
    if (!block_ || block_->times_s.empty()) return;
    first_s_ = block_->times_s.front();
    require_even();
  }

  [[nodiscard]] const Layout& layout() const override { return source_->layout(); }
  [[nodiscard]] bool has_ended() const override { return !block_; }

  [[nodiscard]] std::optional<Packet> read() override {
    if (!block_) return std::nullopt;
    if (!start_) start_ = LiveClock::now();
    const std::uint64_t first = frame_number(used_);
    const std::size_t most = std::min(block_->frames - used_, static_cast<std::size_t>(rate_hz_ / 50) + 1);
    std::size_t frames = 1;
    while (frames < most && frame_number(used_ + frames) == first + frames) ++frames;

    const std::chrono::duration<double> wait((first + frames) / rate_hz_ - seconds_since(*start_));
    std::this_thread::sleep_for(std::min<std::chrono::duration<double>>(wait, patience));
    if (wait > patience) return std::nullopt;
    return Packet{first, take(frames)};
  }

 private:
  /// A gap is as long as the nearest whole number of frames.
  [[nodiscard]] std::uint64_t frame_number(std::size_t in_block) const {
    if (block_->times_s.empty()) return frames_before_ + in_block;
    return std::llround((block_->times_s[in_block] - first_s_) * rate_hz_);
  }

  void require_even() {
    for (long last = -1; block_; block_ = source_->next()) {
      for (const double time_s : block_->times_s) {
        const double place = (time_s - first_s_) * rate_hz_;
        if (std::abs(place - std::round(place)) > 0.25 ||
            std::exchange(last, std::lround(place)) == std::lround(place)) {
          throw BadInput(code::bad_file,
                         "the recording is not evenly sampled, so it cannot be replayed: "
                         "use it in a job, or give it to 'heavyspot vectors'");
        }
      }
    }
    source_->rewind();
    block_ = source_->next();
  }

  BlockPtr take(std::size_t frames) {
    const std::size_t channels = layout().channels.size();
    auto part = std::make_shared<Block>(channels, frames);
    for (std::size_t c = 0; c < channels; ++c)
      std::ranges::copy(block_->channel(c).subspan(used_, frames), part->channel(c).begin());
    used_ += frames;
    if (used_ == block_->frames) {
      frames_before_ += std::exchange(used_, 0);
      block_ = source_->next();
    }
    return part;
  }

  std::shared_ptr<BlockSource> source_;
  double rate_hz_;
  BlockPtr block_;
  std::size_t used_ = 0;
  std::uint64_t frames_before_ = 0;
  double first_s_ = 0;
  std::optional<LiveClock::time_point> start_;
};

}  // namespace

std::unique_ptr<LiveSource> in_real_time(std::shared_ptr<BlockSource> source) {
  return std::make_unique<PacedSource>(std::move(source));
}

}  // namespace heavyspot
