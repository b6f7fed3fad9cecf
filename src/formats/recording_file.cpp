#include "formats/recording_file.h"

#include <fmt/core.h>

#include <cmath>
#include <fstream>
#include <utility>

#include "formats/delimited/read.h"
#include "formats/mapped_text.h"
#include "formats/sound_reader.h"

namespace heavyspot {
namespace {

constexpr std::size_t most_text_bytes = std::size_t{1} << 30U;

std::string first_bytes(const Path& path) {
  std::string bytes(4, '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), bytes.size());
  return bytes;
}

OpenRecording open_by_content(const Path& path, const RecordingOptions& options, const Progress& progress) {
  require_readable(path);
  const std::string magic = first_bytes(path);
  for (const std::string_view sound : {"RIFF", "RIFX", "RF64", "riff", "fLaC"}) {
    if (magic == sound) return open_sound(path);
  }
  if (magic == "PK\3\4" || magic == "\xD0\xCF\x11\xE0") {
    throw BadInput(code::bad_file,
                   fmt::format("{}: this is a workbook or an archive: save the sheet as CSV", path.string()));
  }
  const MappedText file(path, most_text_bytes);
  OpenRecording read =
      at_place(path.string(), [&] { return delimited::read(file.text(), options, progress); });
  append(read.warnings, std::exchange(read.warnings, {}), path.string());
  return read;
}

}  // namespace

OpenRecording open_recording(const Path& path, const RecordingOptions& options, const Progress& progress) {
  OpenRecording opened = open_by_content(path, options, progress);
  const auto rate_hz = opened.source->layout().rate_hz;
  if (options.rate_hz && std::abs(rate_hz.value() / *options.rate_hz - 1) > 0.02) {
    throw BadInput(
        code::bad_value,
        fmt::format("{}: the file is sampled at {:.6g} Hz, not the {:.6g} Hz given: leave the rate out",
                    path.string(), *rate_hz, *options.rate_hz));
  }
  return opened;
}

OpenRecording open_timed_recording(const Path& path, const RecordingOptions& options,
                                   const Progress& progress) {
  OpenRecording opened = open_recording(path, options, progress);
  if (opened.source->layout().rate_hz) return opened;
  throw BadInput(
      code::missing_key,
      fmt::format(
          "{}: no column gives time in a known unit. Head it \"time [s]\" or \"time [ms]\", or give the "
          "sample rate: --rate \"2560 Hz\", or rate = \"2560 Hz\" at the top of a job",
          path.string()));
}

}  // namespace heavyspot
