# Builds the example rigs into the server, for rehearsals on a computer that has only the program.
set(rigs "")
foreach(name single-disc/rig.toml single-disc/rotor.toml four-disc/rig.toml four-disc/rotor.toml)
  file(READ examples/${name} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS examples/${name})
  string(APPEND rigs "    {\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/built_in_rigs.h @ONLY CONTENT
     "#pragma once\n#include <utility>\ninline constexpr std::pair<const char*, const char*> built_in_rigs[]{\n@rigs@};\n")
target_include_directories(heavyspot_server PRIVATE ${PROJECT_BINARY_DIR}/generated)
