#include "formats/recording_writer.h"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <sndfile.hh>

#include <cmath>

#include "core/errors.h"
#include "formats/csv_writer.h"
#include "formats/sound_reader.h"
#include "signal/channel_names.h"

namespace heavyspot {
namespace {

class CsvRecordingWriter : public RecordingWriter {
 public:
  CsvRecordingWriter(const Path& path, const Layout& layout, Overwrite overwrite, double start_s)
      : file_(path, overwrite),
        channels_(layout.channels.size()),
        rate_hz_(layout.rate_hz.value_or(1)),
        start_s_(start_s) {
    std::vector<CsvTable::Cell> header{"time [s]"};
    for (const Channel& channel : layout.channels) {
      header.emplace_back(channel.unit.empty() || split_heading(channel.name).unit == channel.unit
                              ? channel.name
                              : fmt::format("{} [{}]", channel.name, channel.unit));
    }
    file_.append(csv_line(header));
  }

  // Each number has the fewest digits that read back as itself.
  void write(const Block& block) override {
    for (std::size_t k = 0; k < block.frames; ++k, ++frames_) {
      const double time = block.times_s.empty() ? static_cast<double>(frames_) / rate_hz_ : block.times_s[k];
      fmt::format_to(fmt::appender(text_), FMT_COMPILE("{}"), start_s_ + time);
      for (std::size_t i = 0; i < channels_; ++i)
        fmt::format_to(fmt::appender(text_), FMT_COMPILE(",{}"), block.channel(i)[k]);
      text_.push_back('\n');
      if (text_.size() > (1U << 20U)) flush();
    }
  }

  void finish() override {
    flush();
    file_.finish();
  }

 private:
  void flush() {
    file_.append({text_.data(), text_.size()});
    text_.clear();
  }

  NewFile file_;
  std::size_t channels_;
  double rate_hz_;
  double start_s_;
  std::size_t frames_ = 0;
  fmt::memory_buffer text_;
};

class WavRecordingWriter : public RecordingWriter {
 public:
  WavRecordingWriter(const Path& path, const Layout& layout, Overwrite overwrite, WavChannels channels)
      : path_(path), file_(path, overwrite) {
    const double rate_hz = layout.rate_hz.value_or(1);
    if (std::abs(rate_hz - std::round(rate_hz)) > 1e-9 * rate_hz) {
      fail(fmt::format("a WAV file's rate is a whole number, not {} Hz. Round the rate, or write a .csv file",
                       rate_hz));
    }
    sound_ = SndfileHandle(file_.draft().c_str(), SFM_WRITE, SF_FORMAT_RF64 | SF_FORMAT_FLOAT,
                           static_cast<int>(layout.channels.size()), static_cast<int>(std::lround(rate_hz)));
    if (sound_.error() != 0) fail(sound_.strError());
    sound_.command(SFC_RF64_AUTO_DOWNGRADE, nullptr, SF_TRUE);
    if (channels == WavChannels::numbered) return;
    std::string list(channel_list_mark);
    for (const Channel& channel : layout.channels) list += channel.name + '\t' + channel.unit + '\n';
    if (list.size() < 2000) sound_.setString(SF_STR_COMMENT, list.c_str());  // libsndfile reads no more.
  }

  void write(const Block& block) override {
    const std::size_t channels = sound_.channels();
    interleaved_.resize(channels * block.frames);
    for (std::size_t i = 0; i < channels; ++i) {
      for (std::size_t k = 0; k < block.frames; ++k) interleaved_[k * channels + i] = block.channel(i)[k];
    }
    if (sound_.write(interleaved_.data(), std::ssize(interleaved_)) != std::ssize(interleaved_))
      fail(sound_.strError());
  }

  void finish() override {
    sound_ = SndfileHandle();
    file_.finish();
  }

 private:
  [[noreturn]] void fail(std::string_view reason) const {
    throw BadInput(code::bad_file, fmt::format("cannot write '{}': {}", path_.string(), reason));
  }

  Path path_;
  NewFile file_;
  SndfileHandle sound_;
  std::vector<float> interleaved_;
};

}  // namespace

std::unique_ptr<RecordingWriter> create_recording(const Path& path, const Layout& layout, Overwrite overwrite,
                                                  WavChannels wav_channels, double start_s) {
  const std::string ending = extension_of(path);
  if (ending == ".csv") return std::make_unique<CsvRecordingWriter>(path, layout, overwrite, start_s);
  if (ending == ".wav") return std::make_unique<WavRecordingWriter>(path, layout, overwrite, wav_channels);
  throw BadInput(code::bad_value,
                 fmt::format("cannot record to '{}': end the name in .csv or .wav", path.string()));
}

}  // namespace heavyspot
