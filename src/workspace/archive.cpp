#include "workspace/archive.h"

#include <fmt/core.h>
#include <minizip/unzip.h>
#include <minizip/zip.h>

#include <array>
#include <ctime>
#include <fstream>
#include <memory>

#include "formats/path_fence.h"
#include "workspace/job_folder.h"

namespace heavyspot {
namespace {

constexpr std::uint64_t most_entries = 10'000;
constexpr std::size_t zip_piece_bytes = 1U << 20U;

void require_zip(bool is_well, const Path& archive, std::string_view problem, Code code = code::bad_file) {
  if (!is_well) throw BadInput(code, fmt::format("{}: {}", archive.filename().string(), problem));
}

/// Stored as it is, since noisy samples hardly shrink.
bool pack_file(zipFile zip, const Path& path, const std::string& name) {
  constexpr uLong name_is_utf8 = 1U << 11U;
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  zip_fileinfo info{};
  info.tmz_date.tm_year = local.tm_year;
  info.tmz_date.tm_mon = local.tm_mon;
  info.tmz_date.tm_mday = local.tm_mday;
  if (zipOpenNewFileInZip4_64(zip, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr, 0, 0, 0, 0, 0, 0,
                              nullptr, 0, 0, name_is_utf8, file_size(path) >= 0xFFFF'FFFF) != ZIP_OK) {
    return false;
  }
  std::ifstream in(path, std::ios::binary);
  std::string piece(zip_piece_bytes, '\0');
  while (in.read(piece.data(), piece.size()).gcount() > 0) {
    if (zipWriteInFileInZip(zip, piece.data(), in.gcount()) != ZIP_OK) return false;
  }
  return zipCloseFileInZip(zip) == ZIP_OK && in.eof();
}

}  // namespace

void pack_archive(const Path& folder, const std::string& name, const Path& archive) {
  const std::vector<std::string> files = files_in(folder);
  NewFile packed(archive, Overwrite::allow);
  zipFile zip = zipOpen64(packed.draft().c_str(), APPEND_STATUS_CREATE);
  bool is_whole = zip != nullptr;
  for (const std::string& file : files)
    is_whole = is_whole && pack_file(zip, folder / file, Path(name) / file);
  require_zip(zipClose(zip, nullptr) == ZIP_OK && is_whole, archive,
              "this cannot be written: is the disk full?");
  packed.finish();
}

void unpack_archive(const Path& archive, const Path& folder, std::uint64_t most_bytes) {
  const auto require_sound = [&](bool is_sound) {
    require_zip(is_sound, archive, "this is no zip file, or a damaged one");
  };
  const std::unique_ptr<void, decltype(&unzClose)> zip(unzOpen64(archive.c_str()), &unzClose);
  unz_global_info64 whole{};
  require_sound(unzGetGlobalInfo64(zip.get(), &whole) == UNZ_OK);
  require_zip(whole.number_entry <= most_entries, archive, fmt::format("the limit is {} files", most_entries),
              code::too_large);
  std::string piece(zip_piece_bytes, '\0');
  std::uint64_t total = 0;
  for (std::uint64_t i = 0; i < whole.number_entry; ++i, unzGoToNextFile(zip.get())) {
    std::array<char, 1024> letters{};
    require_sound(unzGetCurrentFileInfo64(zip.get(), nullptr, letters.data(), letters.size() - 1, nullptr, 0,
                                          nullptr, 0) == UNZ_OK);
    const std::string_view name = letters.data();
    if (name.ends_with('/') || name.ends_with('\\')) continue;
    const Path path = path_within(folder, name);
    std::filesystem::create_directories(path.parent_path());
    NewFile file(path, Overwrite::refuse);
    require_sound(unzOpenCurrentFile(zip.get()) == UNZ_OK);
    while (const int size = unzReadCurrentFile(zip.get(), piece.data(), piece.size())) {
      require_sound(size > 0);
      total += size;
      require_zip(total <= most_bytes, archive,
                  fmt::format("this unpacks to more than {} MB", most_bytes >> 20U), code::too_large);
      file.append(std::string_view(piece).substr(0, size));
    }
    require_sound(unzCloseCurrentFile(zip.get()) == UNZ_OK);  // This checks the CRC.
    file.finish();
  }
}

}  // namespace heavyspot
