#include "formats/encoding.h"

#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <string_view>

#include "core/errors.h"

namespace heavyspot {

std::string to_utf8(std::string bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(),
                 static_cast<int>(std::min<std::size_t>(bytes.size(), 1 << 16)), &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  if (match == nullptr) throw BadInput(code::bad_file, "this is not text");
  std::string text;
  icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), ucsdet_getName(match, &status))
      .toUTF8String(text);
  if (text.starts_with("\ufeff")) text.erase(0, 3);
  return text;
}

}  // namespace heavyspot
