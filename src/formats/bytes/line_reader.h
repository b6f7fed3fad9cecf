#pragma once

#include <optional>
#include <string_view>

#include "formats/bytes/file_bytes.h"

namespace heavyspot {

/// Removes the first line from `text` and returns it without its end, which may be LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// Throws BadInput for one that is too long to be a row of a table.
void require_short_line(std::string_view line);

/// The lines of a file of any length, each of which must be short.
class LineReader {
 public:
  explicit LineReader(FileBytes file, std::size_t offset = 0) : file_(std::move(file)), offset_(offset) {}

  /// It lasts until the next call.
  std::optional<std::string_view> next();
  void seek(std::size_t offset);

  /// Of the next line.
  [[nodiscard]] std::size_t offset() const { return offset_; }
  /// How many lines were given.
  [[nodiscard]] std::size_t count() const { return count_; }
  /// Whether the file stopped within the last line given.
  [[nodiscard]] bool is_cut() const { return is_cut_; }

 private:
  FileBytes file_;
  ByteWindow window_;
  std::string_view rest_;
  std::size_t offset_;
  std::size_t count_ = 0;
  bool is_cut_ = false;
};

}  // namespace heavyspot
