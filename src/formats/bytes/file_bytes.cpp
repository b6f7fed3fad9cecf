#include "formats/bytes/file_bytes.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <cerrno>
#include <cstring>

#include "core/errors.h"

namespace heavyspot {

FileBytes::FileBytes(int descriptor, std::size_t size, const Path& path) {
  if (descriptor < 0)
    throw BadInput(code::bad_file, fmt::format("cannot open '{}': {}", path.string(), std::strerror(errno)));
  open_ = std::make_shared<Open>(Open{Descriptor(descriptor), size});
}

FileBytes::FileBytes(const Path& path)
    : FileBytes(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), require_readable(path), path) {}

FileBytes FileBytes::scratch() {
  std::string name = std::filesystem::temp_directory_path() / "heavyspot-XXXXXX";
  FileBytes file(mkostemp(name.data(), O_CLOEXEC), 0, name);
  unlink(name.c_str());
  return file;
}

std::size_t FileBytes::append(std::string_view bytes) {
  const std::size_t start = size();
  if (start + bytes.size() > most_recording_bytes) {
    throw BadInput(code::too_large, fmt::format("this unpacks to over {} GB: save a shorter part of it",
                                                most_recording_bytes >> 30U));
  }
  if (write(descriptor(), bytes.data(), bytes.size()) != std::ssize(bytes)) {
    throw BadInput(code::bad_file,
                   fmt::format("there is no room to unpack this in '{}': set TMPDIR to a folder with more",
                               std::filesystem::temp_directory_path().string()));
  }
  open_->size += bytes.size();
  return start;
}

}  // namespace heavyspot
