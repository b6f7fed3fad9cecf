#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "formats/descriptor.h"
#include "formats/files.h"

namespace heavyspot {

/// The largest recording, and the most that one may unpack to.
inline constexpr std::size_t most_recording_bytes = std::size_t{64} << 30U;

/// An open file. Copies share it.
class FileBytes {
 public:
  explicit FileBytes(const Path& path);
  /// An empty file with no name in the temporary folder, for what is unpacked or parsed once and read often.
  [[nodiscard]] static FileBytes scratch();

  /// To a scratch file. Returns where the bytes start.
  std::size_t append(std::string_view bytes);

  [[nodiscard]] std::size_t size() const { return open_->size; }
  [[nodiscard]] int descriptor() const { return open_->descriptor.get(); }

 private:
  struct Open {
    Descriptor descriptor;
    std::size_t size;
  };
  FileBytes(int descriptor, std::size_t size, const Path& path);

  std::shared_ptr<Open> open_;
};

/// Looks into files a few megabytes at a time, so that their length costs no memory. For one thread.
class ByteWindow {
 public:
  /// Fewer bytes where the file ends first. They last until the next call.
  [[nodiscard]] std::string_view view(const FileBytes& file, std::size_t offset, std::size_t size);

 private:
  std::shared_ptr<const char> bytes_;
  int descriptor_ = -1;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

}  // namespace heavyspot
