#pragma once

#include "formats/files.h"
#include "formats/gear_keys.h"

namespace heavyspot::gear {

/// One pair, from a TOML file.
[[nodiscard]] GearValues read_gear_file(const Path& path);

struct GearRow {
  std::size_t line = 0;
  GearValues values;
};

/// A pair a row, from delimited text or a workbook. Units go in the headings or in the cells.
[[nodiscard]] std::vector<GearRow> read_gear_table(const Path& path,
                                                   const std::optional<std::string>& sheet = {});

}  // namespace heavyspot::gear
