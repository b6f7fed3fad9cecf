#include "formats/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "core/errors.h"
#include "core/text.h"
#include "formats/encoding.h"

namespace heavyspot {
namespace {

[[noreturn]] void fail_to(std::string_view verb, const Path& path, std::string_view reason) {
  throw BadInput(code::bad_file, fmt::format("cannot {} '{}': {}", verb, path.string(), reason));
}

}  // namespace

std::size_t require_readable(const Path& path) {
  if (access(path.c_str(), R_OK) != 0) fail_to("read", path, std::strerror(errno));
  if (std::filesystem::is_directory(path)) fail_to("read", path, "it is a folder; name a file in it");
  if (!std::filesystem::is_regular_file(path))
    fail_to("read", path, "it is not a file; save it to one first");
  return std::filesystem::file_size(path);
}

std::string read_text(const Path& path, std::size_t most_bytes) {
  const FileBytes file(path);
  if (file.size() > most_bytes) {
    throw BadInput(code::too_large, fmt::format("'{}' has {} MB; the limit for this kind of file is {} MB",
                                                path.string(), file.size() >> 20U, most_bytes >> 20U));
  }
  return as_utf8(ByteWindow().view(file, 0, file.size()));
}

NewFile::NewFile(Path path, Overwrite overwrite) : path_(std::move(path)) {
  std::error_code ignored;
  if (std::filesystem::exists(path_, ignored)) {
    if (!std::filesystem::is_regular_file(path_)) fail_to("write", path_, "it is not a file");
    if (overwrite == Overwrite::refuse)
      fail_to("write", path_, "it exists; choose another name or add --force");
    path_ = std::filesystem::canonical(path_);  // Replace what a link points to, not the link.
  }
  draft_ = fmt::format("{}.{}.part", path_.string(), getpid());
  if (!std::ofstream(draft_)) fail_to("write", path_, std::strerror(errno));
}

NewFile::~NewFile() {
  std::error_code ignored;
  std::filesystem::remove(draft_, ignored);
}

void NewFile::append(std::string_view bytes) {
  std::ofstream out(draft_, std::ios::binary | std::ios::app);
  if (!out.write(bytes.data(), bytes.size()).flush()) fail_to("write", path_, std::strerror(errno));
}

void NewFile::finish() {
  std::error_code error;
  std::filesystem::rename(draft_, path_, error);
  if (error) fail_to("write", path_, error.message());
}

void write_file(const Path& path, std::string_view bytes, Overwrite overwrite) {
  NewFile file(path, overwrite);
  file.append(bytes);
  file.finish();
}

std::string extension_of(const Path& path) { return lower(path.extension().string()); }

}  // namespace heavyspot
