#include "formats/mapped_text.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>

#include "core/errors.h"
#include "formats/encoding.h"

namespace heavyspot {

MappedText::MappedText(const Path& path, std::size_t most_bytes) : size_(require_readable(path)) {
  if (size_ > most_bytes) {
    throw BadInput(code::too_large, fmt::format("'{}' has {} MB; the limit for this kind of file is {} MB",
                                                path.string(), size_ >> 20U, most_bytes >> 20U));
  }
  if (size_ == 0) return;
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  void* mapped = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file, 0);
  const std::error_code error(errno, std::generic_category());
  close(file);
  if (mapped == MAP_FAILED) throw std::filesystem::filesystem_error("cannot read", path, error);
  bytes_ = {static_cast<const char*>(mapped), [mapped, size = size_](const char*) { munmap(mapped, size); }};
  converted_ = converted_to_utf8({bytes_.get(), size_});
}

std::string_view MappedText::text() const {
  const std::string_view text = converted_ ? *converted_ : std::string_view(bytes_.get(), size_);
  return text.substr(text.starts_with("\ufeff") ? 3 : 0);
}

}  // namespace heavyspot
