#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace heavyspot {

using Path = std::filesystem::path;

/// The largest job, rotor or other description that is read.
inline constexpr std::size_t most_description_bytes = 16U << 20U;

/// Throws BadInput, with the reason, unless `path` is a file that can be read. Returns its size.
std::size_t require_readable(const Path& path);

/// A text file as UTF-8 with no byte-order mark, whatever its encoding.
[[nodiscard]] std::string read_text(const Path& path, std::size_t most_bytes = most_description_bytes);

enum class Overwrite { refuse, allow };

/// A file that appears under its name only once it is whole, so that a failure loses nothing.
class NewFile {
 public:
  NewFile(Path path, Overwrite overwrite);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile();

  /// Where to write until `finish`.
  [[nodiscard]] const Path& draft() const { return draft_; }
  void append(std::string_view bytes);
  void finish();

 private:
  Path path_;
  Path draft_;
};

void write_file(const Path& path, std::string_view bytes, Overwrite overwrite);

/// ".csv", whatever the case of the name.
[[nodiscard]] std::string extension_of(const Path& path);

}  // namespace heavyspot
