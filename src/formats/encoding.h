#pragma once

#include <string>
#include <string_view>

#include "formats/bytes/file_bytes.h"

namespace heavyspot {

/// `bytes` in UTF-8 with no byte-order mark, from the encoding that ICU detects if they are not UTF-8.
[[nodiscard]] std::string as_utf8(std::string_view bytes);

/// A text file of any length in UTF-8, and where its text starts.
struct Utf8File {
  FileBytes file;
  std::size_t start = 0;
};
/// The encoding is judged from the first megabyte. A file that is UTF-8 already is not copied.
[[nodiscard]] Utf8File as_utf8(const FileBytes& file);

}  // namespace heavyspot
