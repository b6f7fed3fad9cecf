#include "formats/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>

#include "core/errors.h"

namespace heavyspot {
namespace {

constexpr std::string_view byte_order_mark = "\ufeff";

bool is_utf8(std::string_view bytes) {
  if (bytes.substr(0, 4).find('\0') != std::string_view::npos) return false;  // UTF-16 with no mark
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<int>(bytes.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

std::string detected_encoding(std::string_view bytes) {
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

FileBytes converted_to_utf8(const FileBytes& file, const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer from(ucnv_open(encoding.c_str(), &status));
  const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
  FileBytes converted = FileBytes::scratch();
  ByteWindow window;
  std::string text(1U << 20U, '\0');
  std::array<UChar, 4096> pivot{};
  UChar* pivot_read = pivot.data();
  UChar* pivot_written = pivot.data();
  for (std::size_t at = 0; at < file.size(); at += text.size() / 8) {
    const std::string_view piece = window.view(file, at, text.size() / 8);
    const char* read = piece.data();
    char* written = text.data();
    ucnv_convertEx(to.getAlias(), from.getAlias(), &written, text.data() + text.size(), &read,
                   read + piece.size(), pivot.data(), &pivot_read, &pivot_written, pivot.end(), 0, 0,
                   &status);
    if (U_FAILURE(status) != 0) throw BadInput(code::bad_file, "its encoding is unknown: save it as UTF-8");
    converted.append({text.data(), written});
  }
  return converted;
}

}  // namespace

std::string as_utf8(std::string_view bytes) {
  std::string text;
  if (is_utf8(bytes)) {
    text = bytes;
  } else {
    icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), detected_encoding(bytes).c_str())
        .toUTF8String(text);
  }
  return text.erase(0, text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

Utf8File as_utf8(const FileBytes& file) {
  ByteWindow window;
  std::string_view top = window.view(file, 0, 1U << 20U);
  if (top.size() < file.size()) top = top.substr(0, top.find_last_of("\r\n"));  // Not within a character
  const FileBytes text = is_utf8(top) ? file : converted_to_utf8(file, detected_encoding(top));
  return {text, window.view(text, 0, 3) == byte_order_mark ? byte_order_mark.size() : 0};
}

}  // namespace heavyspot
