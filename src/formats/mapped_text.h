#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "formats/files.h"

namespace heavyspot {

/// A text file as UTF-8 with no byte-order mark. One that is UTF-8 already is not copied.
class MappedText {
 public:
  MappedText(const Path& path, std::size_t most_bytes);

  [[nodiscard]] std::string_view text() const;

 private:
  std::size_t size_;
  std::shared_ptr<const char> bytes_;
  std::optional<std::string> converted_;
};

}  // namespace heavyspot
