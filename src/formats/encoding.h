#pragma once

#include <string>

namespace heavyspot {

/// `bytes` as UTF-8 with no byte-order mark. If they are not UTF-8 already, ICU says what they are.
[[nodiscard]] std::string to_utf8(std::string bytes);

}  // namespace heavyspot
