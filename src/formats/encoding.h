#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace heavyspot {

/// Nothing if `bytes` are UTF-8 already; otherwise their text in UTF-8, from the encoding that ICU detects.
[[nodiscard]] std::optional<std::string> converted_to_utf8(std::string_view bytes);

}  // namespace heavyspot
