// Stands in for the mapped window: a copy of exactly the bytes asked for lets ASan see a read past them.
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "formats/bytes/file_bytes.h"

namespace heavyspot {

std::string_view ByteWindow::view(const FileBytes& file, std::size_t offset, std::size_t size) {
  if (offset >= file.size() || size == 0) return {};
  size = std::min(size, file.size() - offset);
  char* copy = new char[size];
  bytes_ = {copy, std::default_delete<const char[]>()};
  if (pread(file.descriptor(), copy, size, offset) != static_cast<ssize_t>(size)) std::abort();
  return {copy, size};
}

}  // namespace heavyspot
