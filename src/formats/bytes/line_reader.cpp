#include "formats/bytes/line_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/errors.h"

namespace heavyspot {
namespace {

constexpr std::size_t longest_line = 1U << 16U;

}  // namespace

void require_short_line(std::string_view line) {
  if (line.size() > longest_line) {
    throw BadInput(code::too_large,
                   fmt::format("a line has over {} characters: a recording needs a row for each sample and a "
                               "column for each channel",
                               longest_line));
  }
}

std::string_view take_line(std::string_view& text) {
  // Looking only so far ahead keeps the time linear where lines end in CR.
  constexpr std::size_t stride = 256;
  std::size_t size = 0;
  for (std::size_t found = stride; found == stride; size += found) {
    const std::string_view ahead = text.substr(size, stride);
    const std::string_view before_lf = ahead.substr(0, ahead.find('\n'));
    found = std::min(before_lf.find('\r'), before_lf.size());
  }
  const std::string_view line = text.substr(0, size);
  text.remove_prefix(size);
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

std::optional<std::string_view> LineReader::next() {
  if (offset_ >= file_.size()) return std::nullopt;
  if (rest_.size() <= longest_line + 2 && offset_ + rest_.size() < file_.size())
    rest_ = window_.view(file_, offset_, 16 * longest_line);
  const std::size_t before = rest_.size();
  const std::string_view line = take_line(rest_);
  require_short_line(line);
  offset_ += before - rest_.size();
  is_cut_ = line.size() == before;
  ++count_;
  return line;
}

void LineReader::seek(std::size_t offset) {
  offset_ = offset;
  rest_ = {};
}

}  // namespace heavyspot
