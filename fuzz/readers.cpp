// A libFuzzer target for each reader that is ours. scripts/fuzz builds it, and chooses one with READER.
#include <fmt/core.h>
#include <minizip/zip.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <utility>

#include "formats/recording_file.h"
#include "formats/vector_table.h"

namespace heavyspot {
namespace {

/// A checksum would stop nearly every change to a zip file, so the input is its parts, between form feeds.
void write_workbook(const Path& path, std::string_view parts) {
  zipFile zip = zipOpen64(path.c_str(), APPEND_STATUS_CREATE);
  for (const char* name : {"xl/_rels/workbook.xml.rels", "xl/workbook.xml", "xl/styles.xml",
                           "xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"}) {
    const std::string_view part = parts.substr(0, parts.find('\f'));
    parts.remove_prefix(std::min(part.size() + 1, parts.size()));
    zipOpenNewFileInZip(zip, name, nullptr, nullptr, 0, nullptr, 0, nullptr, 0, 0);
    zipWriteInFileInZip(zip, part.data(), part.size());
    zipCloseFileInZip(zip);
  }
  zipClose(zip, nullptr);
}

/// Keeps each run to its own reader, and away from what only a library parses.
bool is_for(std::string_view reader, std::string_view input) {
  if (input.size() >= 128 && input.substr(125, 3) == "\2IM") return false;
  if (reader == "tdms") return input.starts_with("TDSm");
  if (reader == "uff") return input.starts_with("    -1");
  if (reader == "lvm") return input.starts_with("LabVIEW Measurement");
  if (reader == "mat") return input.starts_with("MATLAB") || input.starts_with('\0');
  if (reader == "wav") return input.starts_with("RIFF") || input.starts_with("RF64");
  return true;
}

/// What every source promises.
void read_through(BlockSource& source) {
  const Layout& layout = source.layout();
  std::size_t frames = 0;
  double before_s = -HUGE_VAL;
  while (const BlockPtr block = source.next()) {
    frames += block->frames;
    if (!block->times_s.empty() && block->times_s.size() != block->frames) std::abort();
    for (const double time_s : block->times_s) {
      if (!(time_s >= std::exchange(before_s, time_s))) std::abort();
    }
    for (std::size_t c = 0; c < layout.channels.size(); ++c) {
      for (const float sample : block->channel(c)) {
        if (!std::isfinite(sample)) std::abort();
      }
    }
  }
  if (frames == 0 || frames != layout.frames || !(layout.rate_hz.value_or(1) > 0)) std::abort();
}

void read_input(std::string_view input) {
  static const std::string reader = std::getenv("READER");
  static const Path path = fmt::format("/proc/self/fd/{}", memfd_create("input", 0));
  if (!is_for(reader, input)) return;
  if (reader == "xlsx") {
    write_workbook(path, input);
  } else {
    std::ofstream(path, std::ios::binary) << input;
  }
  if (reader == "vectors") return static_cast<void>(read_vector_table(path));
  RecordingOptions options;
  if (input.size() % 2 == 1) options.memory_bytes = 8192;
  if (input.size() % 5 == 0) options.groups = {"1"};
  if (input.size() % 7 == 0) options.from_s = 0.01;
  if (input.size() % 11 == 0) options.interval_column = "3";
  read_through(*open_recording(path, options).source);
}

}  // namespace
}  // namespace heavyspot

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  try {
    heavyspot::read_input({bytes, size});
  } catch (const heavyspot::BadInput&) {  // Any other exception is a finding.
  }
  return 0;
}
