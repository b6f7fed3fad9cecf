#include "formats/recognise.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "formats/delimited/read.h"
#include "formats/encoding.h"
#include "formats/lvm_file.h"
#include "formats/mat/read.h"
#include "formats/sound_reader.h"
#include "formats/tdms/read.h"
#include "formats/uff/read.h"
#include "formats/xlsx_file.h"
#include "formats/xlsx_recording.h"

namespace heavyspot {
namespace {

/// Files that people take for recordings, with what to do about each.
void refuse_known_strangers(std::string_view top) {
  constexpr std::array<std::array<std::string_view, 2>, 5> strangers{
      {{"\xD0\xCF\x11\xE0", "an old or password-protected workbook: save it as xlsx or CSV"},
       {"TDSh", "the index of a TDMS file: open the .tdms file beside it"},
       {"\x89HDF", "HDF5, but not as MATLAB saves it: export it as MAT, TDMS or CSV"},
       {"\x1F\x8B", "compressed with gzip: unpack it first"},
       {"# Created by Octave", "Octave's text format: save it with -v7"}}};
  for (const auto& [magic, remedy] : strangers) {
    if (top.starts_with(magic)) throw BadInput(code::bad_file, fmt::format("this is {}", remedy));
  }
}

void require_text(std::string_view text) {
  const auto is_control = [](unsigned char c) { return c < '\t' || (c > '\r' && c < 0x1A); };
  if (50 * std::ranges::count_if(text, is_control) <= std::ssize(text)) return;
  throw BadInput(
      code::bad_file,
      "this is no kind of recording that can be read: export it as CSV, WAV, FLAC, UFF, TDMS, LVM, "
      "MAT or xlsx");
}

}  // namespace

FileGroups read_groups(const Path& path, const Progress& progress) {
  const FileBytes file(path);
  if (file.size() > most_recording_bytes) {
    throw BadInput(code::too_large, fmt::format("the file has {} GB and the limit is {}: save a part of it",
                                                file.size() >> 30U, most_recording_bytes >> 30U));
  }
  const std::string top(ByteWindow().view(file, 0, 2048));
  for (const std::string_view sound : {"RIFF", "RIFX", "RF64", "riff", "fLaC", "ID3\3", "ID3\4"}) {
    if (top.starts_with(sound)) return read_sound(path);
  }
  if (top.starts_with("TDSm")) return tdms::read(file, progress);
  if (mat::is_mat(top)) return mat::read(path, progress);
  if (is_xlsx(path)) return read_workbook(path, progress);
  if (uff::is_uff(top)) return uff::read({file}, progress);
  refuse_known_strangers(top);

  const std::string text = as_utf8(top);
  require_text(text);
  if (uff::is_uff(text)) return uff::read(as_utf8(file), progress);
  if (is_lvm(text)) return read_lvm(as_utf8(file), progress);
  return {{delimited::group_of(as_utf8(file))}};
}

}  // namespace heavyspot
