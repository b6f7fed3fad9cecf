#pragma once

#include <string>

#include "formats/toml_file.h"
#include "rotor/rotor.h"

// Rotors saved by ROSS (github.com/petrobras/ross), versions 1 to 3. They keep their mesh.
namespace heavyspot {

[[nodiscard]] bool is_ross_file(const TomlValue& file);

[[nodiscard]] Rotor read_ross_toml(const TomlValue& file);
[[nodiscard]] Rotor read_ross_json(const std::string& text, const Path& path);

}  // namespace heavyspot
