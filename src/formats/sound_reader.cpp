#include "formats/sound_reader.h"

#include <fmt/core.h>
#include <sndfile.hh>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "core/text.h"
#include "formats/capture_file.h"
#include "formats/encoding.h"
#include "formats/wav_header.h"

namespace heavyspot {
namespace {

/// Reopens a file whose header does not count its samples as bare samples, to its end.
SndfileHandle as_bare_samples(const Path& path, const SndfileHandle& header, const WavData& data) {
  SndfileHandle bare(path.string(), SFM_READ,
                     SF_FORMAT_RAW | SF_ENDIAN_LITTLE | (header.format() & SF_FORMAT_SUBMASK),
                     header.channels(), header.samplerate());
  sf_count_t start = data.start;
  bare.command(SFC_SET_RAW_START_OFFSET, &start, sizeof start);
  bare.seek(0, SEEK_SET);
  return bare;
}

std::vector<Channel> sound_channels(const SndfileHandle& file) {
  const char* comment = file.getString(SF_STR_COMMENT);
  const std::string list = comment != nullptr ? as_utf8(comment) : "";
  const auto lines = split(list, '\n');
  const bool is_listed = list.starts_with(channel_list_mark) && std::ssize(lines) == file.channels() + 2;
  std::vector<Channel> channels;
  for (int c = 1; c <= file.channels(); ++c) {
    const auto parts = is_listed ? split(lines[c], '\t') : std::vector<std::string_view>();
    channels.push_back({is_listed ? std::string(parts[0]) : std::to_string(c),
                        std::string(parts.size() > 1 ? parts[1] : "")});
  }
  return channels;
}

class SoundSource final : public BlockSource {
 public:
  SoundSource(const Path& path, Warnings& warnings) : path_(path), file_(path.string()) {
    const auto data = read_wav_data(FileBytes(path));
    if (file_.error() != SF_ERR_NO_ERROR)
      throw BadInput(code::bad_file,
                     fmt::format("not a sound file that can be read ({})", sf_strerror(nullptr)));
    layout_ = {sound_channels(file_), file_.samplerate()};
    interleaved_.resize(std::max<std::size_t>(65536 / file_.channels(), 1024) * file_.channels());
    stored_frames_ = std::max<sf_count_t>(file_.frames(), 0);
    const std::optional<CaptureNotes> notes = read_capture_notes(path);
    if (notes) {
      layout_ = notes->layout;
      has_gaps_ = notes->losses.gaps > 0;
      append(warnings, capture_warnings(*notes));
    } else if ((file_.format() & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC) {
      count_flac_frames(warnings);
    } else if (data && (file_.format() & SF_FORMAT_SUBMASK) <= SF_FORMAT_DOUBLE) {
      count_wav_frames(*data, warnings);
    }
    layout_.frames = has_gaps_ ? count_between_gaps() : stored_frames_;
    if (layout_.frames == 0) throw BadInput(code::bad_file, "the file holds no samples: record it again");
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
    if (position_ > 0 && file_.seek(0, SEEK_SET) != 0) file_ = SndfileHandle(path_.string());
    position_ = 0;
  }

 private:
  /// The header counts the frames lost in the whole recording, of which this file may be a part.
  std::size_t count_between_gaps() {
    std::size_t frames = 0;
    while (const BlockPtr block = next()) frames += block->frames;
    rewind();
    return frames;
  }

  void count_wav_frames(const WavData& data, Warnings& warnings) {
    if (!data.bytes) {
      file_ = as_bare_samples(path_, file_, data);
      stored_frames_ = file_.error() == 0 ? (FileBytes(path_).size() - data.start) / data.frame_bytes : 0;
      warnings.push_back(
          {code::file_cut_short, "its header does not say how long it is, so it is read to its end"});
    } else if (*data.bytes / data.frame_bytes > stored_frames_) {
      warnings.push_back(cut_short("the file", stored_frames_, *data.bytes / data.frame_bytes));
    }
  }

  /// If the last frame that the header promises is not there, only decoding shows how many are.
  void count_flac_frames(Warnings& warnings) {
    SndfileHandle trial(path_.string());
    if (trial.seek(-1, SEEK_END) >= 0 && trial.readf(interleaved_.data(), 1) == 1) return;
    trial = SndfileHandle(path_.string());
    const std::size_t claimed = std::exchange(stored_frames_, 0);
    while (const auto frames = trial.readf(interleaved_.data(), 1024)) stored_frames_ += frames;
    if (claimed == SF_COUNT_MAX || claimed <= stored_frames_) return;  // A stream need not count them.
    if (claimed / 100 > stored_frames_)
      require_fair_claim(2.0 * claimed * file_.channels(), FileBytes(path_));
    warnings.push_back(cut_short("the file", stored_frames_, claimed));
  }

  std::size_t read_frames() {
    const std::size_t wanted =
        std::min(interleaved_.size() / layout_.channels.size(), stored_frames_ - position_);
    const auto frames = file_.readf(interleaved_.data(), wanted);
    if (frames > 0 || wanted == 0) return frames;
    throw BadInput(code::bad_file,
                   fmt::format("{}: the file is damaged after {:.3f} s: record or copy it again",
                               path_.string(), position_ / *layout_.rate_hz));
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

  Path path_;
  SndfileHandle file_;
  Layout layout_;
  std::vector<float> interleaved_;
  std::size_t stored_frames_ = 0;
  std::size_t position_ = 0;
  bool has_gaps_ = false;
};

}  // namespace

FileGroups read_sound(const Path& path) {
  return {{{.open = [path](const Opening& opening) {
    std::vector<Strand> strands(1);
    strands[0].source = std::make_unique<SoundSource>(path, opening.warnings);
    return strands;
  }}}};
}

}  // namespace heavyspot
