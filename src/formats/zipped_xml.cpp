#include "formats/zipped_xml.h"

#include <expat.h>
#include <fmt/core.h>
#include <minizip/unzip.h>

#include <exception>
#include <memory>

#include "core/errors.h"

namespace heavyspot {
namespace {

constexpr std::uint64_t most_xml_bytes = std::uint64_t{4} << 30U;
constexpr std::size_t most_bytes_between_tags = 1U << 20U;
constexpr int most_xml_depth = 64;

std::string_view without_prefix(std::string_view name) { return name.substr(name.rfind(':') + 1); }

class XmlStream {
 public:
  explicit XmlStream(const XmlListener& listener) : listener_(listener) {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          static_cast<XmlStream*>(self)->at_tag(1, [&](const XmlListener& to, std::string_view) {
            if (to.opens) to.opens({without_prefix(name), attributes});
          });
        },
        [](void* self, const char* name) {
          static_cast<XmlStream*>(self)->at_tag(-1, [&](const XmlListener& to, std::string_view text) {
            if (to.closes) to.closes(without_prefix(name), text);
          });
        });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
      static_cast<XmlStream*>(self)->text_.append(text, size);
    });
  }

  /// No bytes end the document. False if it is not XML, or none that a workbook would hold.
  bool feed(const char* bytes, int size) {
    since_tag_ += size;
    const bool is_well = XML_Parse(parser_.get(), bytes, size, size == 0 ? 1 : 0) == XML_STATUS_OK;
    if (error_) std::rethrow_exception(error_);
    return is_well && since_tag_ <= most_bytes_between_tags && depth_ <= most_xml_depth;
  }

 private:
  /// An exception may not pass through Expat, which is C.
  template <class Tell>
  void at_tag(int deeper, const Tell& tell) {
    try {
      if (!error_) tell(listener_, text_);
    } catch (...) {
      error_ = std::current_exception();
    }
    depth_ += deeper;
    since_tag_ = 0;
    text_.clear();
  }

  const XmlListener& listener_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr),
                                                                       &XML_ParserFree};
  std::string text_;
  std::size_t since_tag_ = 0;
  int depth_ = 0;
  std::exception_ptr error_;
};

}  // namespace

std::string_view XmlTag::attribute(std::string_view key) const {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (without_prefix(pair[0]) == key) return pair[1];
  }
  return {};
}

bool read_zipped_xml(const Path& archive, const std::string& entry, const XmlListener& listener,
                     const Progress& progress) {
  const auto require_sound = [](bool is_sound) {
    if (!is_sound) throw BadInput(code::bad_file, "the workbook is damaged or cut short: save it again");
  };
  constexpr int in_any_case = 2;
  const std::unique_ptr<void, decltype(&unzClose)> zip(unzOpen64(archive.c_str()), &unzClose);
  require_sound(zip != nullptr);
  if (unzLocateFile(zip.get(), entry.c_str(), in_any_case) != UNZ_OK) return false;
  unz_file_info64 info{};
  require_sound(unzGetCurrentFileInfo64(zip.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) == UNZ_OK);
  if (info.uncompressed_size > most_xml_bytes) {
    throw BadInput(code::too_large,
                   fmt::format("a sheet unpacks to over {} GB: save it as CSV", most_xml_bytes >> 30U));
  }
  require_sound(unzOpenCurrentFile(zip.get()) == UNZ_OK);
  XmlStream stream(listener);
  std::string piece(1U << 16U, '\0');
  for (int size = 1; size > 0;) {
    size = unzReadCurrentFile(zip.get(), piece.data(), piece.size());
    require_sound(size >= 0 && stream.feed(piece.data(), size));
    progress("Reading", static_cast<double>(unztell64(zip.get())) / (info.uncompressed_size + 1));
  }
  require_sound(unzCloseCurrentFile(zip.get()) == UNZ_OK);  // This checks the CRC.
  return true;
}

}  // namespace heavyspot
