#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/progress.h"
#include "formats/files.h"

namespace heavyspot {

/// The start of an element. Names have no namespace prefix.
struct XmlTag {
  std::string_view name;
  const char** attributes;

  /// Empty if there is none.
  [[nodiscard]] std::string_view attribute(std::string_view key) const;
};

struct XmlListener {
  std::function<void(const XmlTag&)> opens;
  /// With the text since the last tag.
  std::function<void(std::string_view name, std::string_view text)> closes;
};

/// Streams one XML file of a zip archive. False if the archive has no such file.
bool read_zipped_xml(const Path& archive, const std::string& entry, const XmlListener& listener,
                     const Progress& progress = {});

}  // namespace heavyspot
