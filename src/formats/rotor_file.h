#pragma once

#include <string>

#include "formats/toml_file.h"
#include "rotor/rotor.h"

namespace heavyspot {

/// A checked rotor from a file in our format or in one of ROSS's; its content tells which.
[[nodiscard]] Rotor read_rotor(const Path& path);

/// A length, which must lie on the shaft.
[[nodiscard]] double read_position(const TomlValue& typed, const Rotor& rotor);

/// The text of a rotor file from which `read_rotor` gives this rotor again.
[[nodiscard]] std::string rotor_file_text(const Rotor& rotor);

}  // namespace heavyspot
