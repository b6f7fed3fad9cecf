#include "formats/sound_reader.h"

#include <fmt/core.h>
#include <sndfile.hh>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "formats/capture_file.h"

namespace heavyspot {
namespace {

class SoundSource : public BlockSource {
 public:
  SoundSource(const Path& path, const std::optional<CaptureNotes>& notes)
      : path_(path), file_(path.string()) {
    if (file_.error() != SF_ERR_NO_ERROR)
      fail(fmt::format("not a sound file that can be read ({})", sf_strerror(nullptr)));
    if (file_.frames() <= 0) fail("the file holds no samples: record it again");
    for (int c = 1; c <= file_.channels(); ++c) layout_.channels.push_back({std::to_string(c), ""});
    layout_.rate_hz = file_.samplerate();
    if (notes) {
      layout_ = notes->layout;
      has_gaps_ = notes->losses.gaps > 0;
    }
    layout_.frames =
        file_.frames() - (notes ? std::min<std::size_t>(notes->losses.frames, file_.frames()) : 0);
    interleaved_.resize(std::max<std::size_t>(65536 / file_.channels(), 1024) * file_.channels());
  }

  [[nodiscard]] const Layout& layout() const override { return layout_; }

  [[nodiscard]] BlockPtr next() override {
    const std::size_t channels = layout_.channels.size();
    std::vector<double> times_s;
    std::size_t frames = 0;
    while (frames == 0) {
      const std::size_t stored = read_frames();
      if (stored == 0) return nullptr;
      frames = has_gaps_ ? leave_out_gaps(stored, times_s) : stored;
      require_usable(frames * channels);
      position_ += stored;
    }
    auto block = std::make_shared<Block>(channels, frames);
    block->times_s = std::move(times_s);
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

  std::size_t read_frames() {
    const auto frames = file_.readf(interleaved_.data(), interleaved_.size() / file_.channels());
    if (frames == 0 && std::cmp_less(position_, file_.frames())) {
      fail(fmt::format("the file is damaged after {:.3f} s: record or copy it again",
                       position_ / *layout_.rate_hz));
    }
    return frames;
  }

  /// Moves the frames that are not NaN to the front, and returns how many they are.
  std::size_t leave_out_gaps(std::size_t frames, std::vector<double>& times_s) {
    const std::size_t channels = layout_.channels.size();
    for (std::size_t i = 0; i < frames; ++i) {
      if (std::isnan(interleaved_[i * channels])) continue;
      std::memmove(&interleaved_[times_s.size() * channels], &interleaved_[i * channels],
                   channels * sizeof(float));
      times_s.push_back((position_ + i) / *layout_.rate_hz);
    }
    return times_s.size();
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
  bool has_gaps_ = false;
};

}  // namespace

OpenRecording open_sound(const Path& path) {
  const std::optional<CaptureNotes> notes = read_capture_notes(path);
  OpenRecording opened{std::make_unique<SoundSource>(path, notes)};
  if (notes) append(opened.warnings, capture_warnings(*notes), path.string());
  return opened;
}

}  // namespace heavyspot
