#include "formats/capture_file.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <fstream>

#include "core/text.h"
#include "core/units.h"
#include "formats/json.h"

namespace heavyspot {
namespace {

static_assert(std::endian::native == std::endian::little);
using ChunkId = std::array<char, 4>;

/// All that changes as a file grows, within its first sector so that one write changes it whole.
struct [[gnu::packed]] CaptureCounts {
  ChunkId rf64{'R', 'F', '6', '4'};
  std::uint32_t see_ds64 = 0xFFFFFFFF;
  ChunkId wave{'W', 'A', 'V', 'E'};
  ChunkId ds64{'d', 's', '6', '4'};
  std::uint32_t ds64_size = 28;
  std::uint64_t riff_bytes = 0;
  std::uint64_t data_bytes = 0;
  std::uint64_t frames = 0;
  std::uint32_t table_size = 0;
  ChunkId hsps{'h', 's', 'p', 's'};
  std::uint32_t hsps_size = 20;
  std::uint64_t gaps = 0;
  std::uint64_t lost_frames = 0;
  std::uint32_t is_finished = 0;
};

struct [[gnu::packed]] CaptureFormat {
  ChunkId fmt{'f', 'm', 't', ' '};
  std::uint32_t fmt_size = 16;
  std::uint16_t ieee_float = 3;
  std::uint16_t channels = 0;
  std::uint32_t rate = 0;
  std::uint32_t bytes_a_second = 0;
  std::uint16_t bytes_a_frame = 0;
  std::uint16_t bits = 32;
  ChunkId hspc{'h', 's', 'p', 'c'};
  std::uint32_t hspc_size = 0;
};

std::string describe_capture(const Layout& layout) {
  Json channels = Json::array();
  for (const auto& [name, unit, direction, chain] : layout.channels) {
    channels.push_back({{"name", name},
                        {"unit", unit},
                        {"angle_deg", direction ? Json(degrees(*direction)) : Json()},
                        {"sensor_delay_s", chain.sensor_delay_s},
                        {"interface_delay_s", chain.interface_delay_s},
                        {"highpass_hz", chain.highpass_hz},
                        {"lacks_loopback", chain.lacks_loopback}});
  }
  const Json description{{"format", 1},
                         {"rate_hz", layout.rate_hz.value_or(1)},
                         {"keyphase", layout.keyphase ? Json(*layout.keyphase + 1) : Json()},
                         {"channels", channels}};
  std::string text = description.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.resize((text.size() + 3) / 4 * 4, ' ');
  return text;
}

Layout capture_layout(const Json& description) {
  Layout layout{.rate_hz = description.at("rate_hz").get<double>()};
  for (const Json& channel : description.at("channels")) {
    const Json& angle = channel.at("angle_deg");
    layout.channels.push_back({channel.at("name"),
                               channel.at("unit"),
                               angle.is_null() ? std::nullopt : std::optional(radians(angle)),
                               {channel.at("sensor_delay_s"), channel.at("interface_delay_s"),
                                channel.at("highpass_hz"), channel.at("lacks_loopback")}});
  }
  if (const Json& keyphase = description.at("keyphase"); !keyphase.is_null())
    layout.keyphase = keyphase.get<std::size_t>() - 1;
  return layout;
}

std::string capture_head(const Layout& layout) {
  const std::string description = describe_capture(layout);
  const auto channels = static_cast<std::uint16_t>(layout.channels.size());
  const auto rate = static_cast<std::uint32_t>(std::max(std::round(layout.rate_hz.value_or(1)), 1.0));
  const CaptureCounts counts;
  const CaptureFormat format{.channels = channels,
                             .rate = rate,
                             .bytes_a_second = rate * channels * 4,
                             .bytes_a_frame = static_cast<std::uint16_t>(channels * 4),
                             .hspc_size = static_cast<std::uint32_t>(description.size())};
  return std::string(reinterpret_cast<const char*>(&counts), sizeof counts) +
         std::string(reinterpret_cast<const char*>(&format), sizeof format) + description +
         "data\xFF\xFF\xFF\xFF";
}

const Path& require_wav_name(const Path& path) {
  if (extension_of(path) != ".wav")
    throw BadInput(code::bad_value,
                   fmt::format("cannot record to '{}': end the name in .wav", path.string()));
  return path;
}

}  // namespace

CaptureWriter::CaptureWriter(const Path& path, const Layout& layout, Overwrite overwrite)
    : path_(require_wav_name(path)),
      channels_(layout.channels.size()),
      new_file_(path, overwrite),
      file_(open(new_file_.draft().c_str(), O_WRONLY | O_CLOEXEC)) {
  const std::string head = capture_head(layout);
  head_size_ = head.size();
  put(0, std::as_bytes(std::span(head)));
}

void CaptureWriter::write(std::uint64_t lost_before, const Block& block, std::size_t frames) {
  constexpr std::uint64_t frames_at_once = 4096;
  require_room_beside(path_);
  std::uint64_t end = frames_;
  const auto put_frames = [&] {
    put(head_size_ + end * channels_ * sizeof(float), std::as_bytes(std::span(interleaved_)));
    end += interleaved_.size() / channels_;
  };
  while (end < frames_ + lost_before) {
    interleaved_.assign(std::min(frames_at_once, frames_ + lost_before - end) * channels_, NAN);
    put_frames();
  }
  interleaved_.resize(frames * channels_);
  for (std::size_t c = 0; c < channels_; ++c) {
    const auto samples = block.channel(c);
    for (std::size_t k = 0; k < frames; ++k) interleaved_[k * channels_ + c] = samples[k];
  }
  put_frames();
  const bool is_first = frames_ == 0;
  frames_ = end;
  losses_ = {losses_.gaps + (lost_before > 0 ? 1 : 0), losses_.frames + lost_before};
  put_counts(false);
  if (is_first && frames_ > 0) new_file_.finish();
}

void CaptureWriter::sync() const { fdatasync(file_.get()); }

void CaptureWriter::finish() {
  put_counts(true);
  if (fdatasync(file_.get()) != 0)
    throw BadInput(code::bad_file,
                   fmt::format("cannot write '{}': {}", path_.string(), std::strerror(errno)));
}

void CaptureWriter::put(std::uint64_t offset, std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = pwrite(file_.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written >= 0) {
      bytes = bytes.subspan(written);
      offset += written;
    } else if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG) {
      throw CannotAnswer(
          code::disk_full,
          fmt::format("the disk has no more room for '{}': make room, and record again", path_.string()));
    } else if (errno != EINTR) {
      throw BadInput(code::bad_file,
                     fmt::format("cannot write '{}': {}", path_.string(), std::strerror(errno)));
    }
  }
}

void CaptureWriter::put_counts(bool is_finished) const {
  const std::uint64_t data_bytes = frames_ * channels_ * sizeof(float);
  const CaptureCounts counts{.riff_bytes = head_size_ + data_bytes - 8,
                             .data_bytes = data_bytes,
                             .frames = frames_,
                             .gaps = losses_.gaps,
                             .lost_frames = losses_.frames,
                             .is_finished = is_finished ? 1U : 0U};
  put(0, std::as_bytes(std::span(&counts, 1)));
}

std::optional<CaptureNotes> read_capture_notes(const Path& path) {
  std::ifstream file(path, std::ios::binary);
  CaptureCounts counts;
  CaptureFormat format;
  file.read(reinterpret_cast<char*>(&counts), sizeof counts)
      .read(reinterpret_cast<char*>(&format), sizeof format);
  if (!file || counts.hsps != CaptureCounts().hsps) return std::nullopt;
  std::string description(std::min<std::size_t>(format.hspc_size, most_description_bytes), ' ');
  file.read(description.data(), std::ssize(description));
  const auto damaged = [&] {
    return BadInput(code::bad_file,
                    fmt::format("{}: its list of channels is damaged: copy it again", path.string()));
  };
  try {
    CaptureNotes notes{capture_layout(Json::parse(description)),
                       {counts.gaps, counts.lost_frames},
                       counts.is_finished != 0 && std::filesystem::file_size(path) >= counts.riff_bytes + 8};
    const Layout& layout = notes.layout;
    const double rate_hz = layout.rate_hz.value_or(0);
    if (layout.channels.size() != format.channels || layout.keyphase >= layout.channels.size() ||
        rate_hz <= 0 || std::abs(rate_hz - format.rate) > 1)
      throw damaged();
    return notes;
  } catch (const Json::exception&) {
    throw damaged();
  }
}

Warnings loss_warnings(const Losses& losses, double rate_hz) {
  if (losses.gaps == 0) return {};
  return {{code::samples_lost,
           fmt::format("{} s of samples were lost, in {} gap{}. Turns that touch a gap are left out",
                       significant(losses.frames / rate_hz), losses.gaps, losses.gaps == 1 ? "" : "s")}};
}

Warnings capture_warnings(const CaptureNotes& notes) {
  Warnings warnings = loss_warnings(notes.losses, notes.layout.rate_hz.value_or(1));
  if (!notes.is_finished)
    warnings.push_back({code::recording_cut_short, "the recording was cut short. All that it holds is used"});
  return warnings;
}

}  // namespace heavyspot
