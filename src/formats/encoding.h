#pragma once

#include <string>

namespace heavyspot {

/// `bytes` as UTF-8 with no byte-order mark. ICU decides what they are written in.
[[nodiscard]] std::string to_utf8(std::string bytes);

}  // namespace heavyspot
