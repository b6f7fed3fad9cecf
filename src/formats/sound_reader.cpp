#include "formats/sound_reader.h"

#include <fmt/core.h>
#include <sndfile.hh>

#include <algorithm>
#include <cmath>

namespace heavyspot {
namespace {

class SoundSource : public BlockSource {
 public:
  explicit SoundSource(const Path& path) : path_(path), file_(path.string()) {
    if (file_.error() != SF_ERR_NO_ERROR)
      fail(fmt::format("not a sound file that can be read ({})", sf_strerror(nullptr)));
    if (file_.frames() <= 0) fail("the file holds no samples: record it again");
    for (int c = 1; c <= file_.channels(); ++c) layout_.channels.push_back({std::to_string(c), ""});
    layout_.rate_hz = file_.samplerate();
    layout_.frames = file_.frames();
    interleaved_.resize(std::max<std::size_t>(65536 / file_.channels(), 1024) * file_.channels());
  }

  [[nodiscard]] const Layout& layout() const override { return layout_; }

  [[nodiscard]] BlockPtr next() override {
    const std::size_t channels = layout_.channels.size();
    const auto frames =
        static_cast<std::size_t>(file_.readf(interleaved_.data(), interleaved_.size() / channels));
    if (frames == 0 && position_ < *layout_.frames) {
      fail(fmt::format("the file is damaged after {:.3f} s: record or copy it again",
                       position_ / *layout_.rate_hz));
    }
    if (frames == 0) return nullptr;
    require_usable(frames * channels);
    position_ += frames;
    auto block = std::make_shared<Block>(channels, frames);
    // A few frames at a time, so that they stay in the cache while each channel is picked out.
    for (std::size_t first = 0; first < frames; first += 128) {
      for (std::size_t c = 0, end = std::min(first + 128, frames); c < channels; ++c) {
        const auto samples = block->channel(c);
        for (std::size_t i = first; i < end; ++i) samples[i] = interleaved_[i * channels + c];
      }
    }
    return block;
  }

  void rewind() override {
    file_.seek(0, SEEK_SET);
    position_ = 0;
  }

 private:
  [[noreturn]] void fail(std::string_view problem) const {
    throw BadInput(code::bad_file, fmt::format("{}: {}", path_.string(), problem));
  }

  void require_usable(std::size_t count) const {
    const auto is_bad = [](float x) { return !(std::abs(x) < largest_sample); };
    const float* values = interleaved_.data();
    int bad = 0;
#pragma omp simd reduction(+ : bad)
    for (std::size_t i = 0; i < count; ++i) bad += static_cast<int>(is_bad(values[i]));
    if (bad == 0) return;
    const std::size_t at = std::find_if(values, values + count, is_bad) - values;
    const std::size_t frame = position_ + at / layout_.channels.size();
    fail(fmt::format("channel {} holds no usable number at {:.4f} s: cut that part out, or record again",
                     at % layout_.channels.size() + 1, frame / *layout_.rate_hz));
  }

  Path path_;
  SndfileHandle file_;
  Layout layout_;
  std::vector<float> interleaved_;
  std::size_t position_ = 0;
};

}  // namespace

OpenRecording open_sound(const Path& path) { return {std::make_unique<SoundSource>(path), {}}; }

}  // namespace heavyspot
