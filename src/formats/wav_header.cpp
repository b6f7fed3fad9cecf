#include "formats/wav_header.h"

#include "formats/bytes/byte_reader.h"
#include "formats/file_groups.h"

namespace heavyspot {

std::optional<WavData> read_wav_data(const FileBytes& file) {
  ByteReader reader{file};
  if (reader.left() < 12) return std::nullopt;
  const std::string kind(reader.bytes(4));
  if (kind != "RIFF" && kind != "RF64") return std::nullopt;
  reader.skip(8);
  WavData data;
  std::optional<std::size_t> long_size;
  while (reader.left() >= 8) {
    const std::string chunk(reader.bytes(4));
    const std::size_t size = reader.word();
    if (chunk == "data" && data.frame_bytes > 0) {
      data.start = reader.at;
      // Programs that write to a pipe put a size near 2 GB or 4 GB.
      const bool is_placeholder =
          size == 0 || size == 0xFFFFFFFF || (size >= 0x7FFFF000 && size <= 0x80000000);
      const bool has_wrapped = reader.left() >= size + (std::size_t{1} << 32U);
      data.bytes = long_size || is_placeholder || has_wrapped ? long_size : size;
      require_fair_claim(static_cast<double>(data.bytes.value_or(0)), file);
      return data;
    }
    const std::string_view fields = reader.window.view(file, reader.at, std::min<std::size_t>(size, 16));
    if (chunk == "fmt " && fields.size() == 16)
      data.frame_bytes = number_at<std::uint16_t>(fields.data() + 12);
    if (chunk == "ds64" && fields.size() == 16) long_size = number_at<std::uint64_t>(fields.data() + 8);
    reader.at += size + size % 2;
  }
  return std::nullopt;
}

}  // namespace heavyspot
