#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "formats/bytes/file_bytes.h"

namespace heavyspot {

std::string_view ByteWindow::view(const FileBytes& file, std::size_t offset, std::size_t size) {
  constexpr std::size_t alignment = 1U << 16U;  // A whole number of pages
  constexpr std::size_t least_mapped = 4U << 20U;
  if (offset >= file.size() || size == 0) return {};
  size = std::min(size, file.size() - offset);
  if (file.descriptor() != descriptor_ || offset < start_ || offset + size > end_) {
    bytes_.reset();
    descriptor_ = -1;
    start_ = offset / alignment * alignment;
    end_ = std::min(offset + std::max(size + alignment, least_mapped), file.size());
    void* mapped = mmap(nullptr, end_ - start_, PROT_READ, MAP_PRIVATE, file.descriptor(), start_);
    if (mapped == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "cannot read a file");
    bytes_ = {static_cast<const char*>(mapped),
              [mapped, length = end_ - start_](const char*) { munmap(mapped, length); }};
    descriptor_ = file.descriptor();
  }
  return {bytes_.get() + (offset - start_), size};
}

}  // namespace heavyspot
