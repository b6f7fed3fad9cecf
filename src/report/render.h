#pragma once

#include <string>

#include "formats/files.h"
#include "report/figure.h"

namespace heavyspot {

enum class ImageFormat { svg, png, pdf };

/// The format that a file's name asks for. Throws BadInput for any other ending.
[[nodiscard]] ImageFormat image_format(const Path& path);

/// A lone panel is drawn large, unless it is to stand beside others on a page.
enum class LonePanel { large, in_column };

/// The bytes of an image file.
[[nodiscard]] std::string render(const Figure& figure, ImageFormat format, LonePanel lone = LonePanel::large);

}  // namespace heavyspot
