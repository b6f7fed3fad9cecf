#include "formats/encoding.h"

#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>

namespace heavyspot {
namespace {

/// Text with NULs is valid UTF-8 too, but is UTF-16.
bool is_utf8(const std::string& bytes) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<int>(bytes.size()), &status);
  return status != U_INVALID_CHAR_FOUND && bytes.find('\0') > 3;
}

std::string detected_encoding(const std::string& bytes) {
  constexpr int no_evidence = 10;  // The confidence that ICU gives to any encoding that merely fits
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(),
                 static_cast<int>(std::min<std::size_t>(bytes.size(), 1 << 16)), &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  return match != nullptr && ucsdet_getConfidence(match, &status) > no_evidence
             ? ucsdet_getName(match, &status)
             : "windows-1252";
}

}  // namespace

std::string to_utf8(std::string bytes) {
  if (!is_utf8(bytes)) {
    const icu::UnicodeString text(bytes.data(), static_cast<int>(bytes.size()),
                                  detected_encoding(bytes).c_str());
    bytes.clear();
    text.toUTF8String(bytes);
  }
  if (bytes.starts_with("\ufeff")) bytes.erase(0, 3);
  return bytes;
}

}  // namespace heavyspot
