#pragma once

#include "formats/toml_file.h"
#include "rotor/rotor.h"

namespace heavyspot {

/// An entry's `name`, or else its kind and number, such as "disc 2".
[[nodiscard]] std::string read_entry_name(const TomlValue& entry, std::string_view kind, std::size_t index);

/// SI, zero if the key is left out.
[[nodiscard]] double read_not_negative(const TomlValue& table, std::string_view key, Dimension dimension);

/// Fills in the supports and pedestals from [[bearing]], [[seal]] and [[pedestal]]. The shaft must be set.
void read_supports(const TomlValue& file, Rotor& rotor);

}  // namespace heavyspot
