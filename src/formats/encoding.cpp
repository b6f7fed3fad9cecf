#include "formats/encoding.h"

#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <vector>

#include "core/parallel.h"

namespace heavyspot {
namespace {

bool is_ascii(std::string_view bytes) {
  char bits = 0;
#pragma omp simd reduction(| : bits)
  for (const char byte : bytes) bits |= byte;
  return (bits & 0x80) == 0;
}

/// ICU checks a byte at a time, so it is spared the rows of plain numbers that end a long recording.
std::string_view without_ascii_tail(std::string_view bytes) {
  constexpr std::size_t stride = 1U << 20U;
  std::vector<std::size_t> ends(bytes.size() / stride + 1);
  parallel_for(ends.size(), [&](std::size_t i) {
    ends[i] = is_ascii(bytes.substr(i * stride, stride)) ? 0 : (i + 1) * stride;
  });
  return bytes.substr(0, std::ranges::max(ends));
}

bool is_utf8(std::string_view bytes) {
  if (bytes.substr(0, 4).find('\0') != std::string_view::npos) return false;  // UTF-16 with no mark
  const std::string_view head = without_ascii_tail(bytes);
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, head.data(), static_cast<int>(head.size()), &status);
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

}  // namespace

std::optional<std::string> converted_to_utf8(std::string_view bytes) {
  if (is_utf8(bytes)) return std::nullopt;
  std::string text;
  icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), detected_encoding(bytes).c_str())
      .toUTF8String(text);
  return text;
}

}  // namespace heavyspot
