#pragma once

#include "formats/encoding.h"
#include "formats/file_groups.h"

namespace heavyspot::delimited {

/// A recording from text with a row a sample, as instruments and spreadsheets write it.
[[nodiscard]] FileGroup group_of(const Utf8File& text);

}  // namespace heavyspot::delimited
