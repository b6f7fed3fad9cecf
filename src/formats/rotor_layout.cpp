#include "formats/rotor_layout.h"

#include "core/text.h"
#include "formats/job_geometry.h"
#include "formats/rotor_file.h"
#include "formats/rotor_supports.h"

namespace heavyspot {
namespace {

std::vector<Marker> read_markers(const TomlValue& file, std::string_view key, const Rotor& rotor) {
  const Terms terms = read_terms(file);
  std::vector<Marker> markers;
  for (const TomlValue& entry : file.list(key)) {
    const auto position = entry.find("position");
    if (!position) continue;
    markers.push_back({read_entry_name(entry, key, markers.size()), read_position(*position, rotor),
                       read_direction(entry, terms)});
  }
  return markers;
}

/// The file, if it is a job or a rig. Only those have planes, sensors or a rotor.
std::optional<TomlValue> as_job_or_rig(const Path& path) {
  const std::string text = read_text(path);
  // ROSS's files are the large ones, and are not worth parsing twice to learn this.
  if (trim(text).starts_with('{') || text.find("ShaftElement") != std::string::npos) return std::nullopt;
  const TomlValue file = TomlValue::parse(text, path);
  const bool is_one = file.find("rotor") || file.find("plane") || file.find("sensor");
  return is_one && !file.find("shaft") ? std::optional(file) : std::nullopt;
}

}  // namespace

RotorLayout read_rotor_layout(const Path& path, const std::optional<Path>& markers_from) {
  std::optional<TomlValue> marked = as_job_or_rig(path);
  RotorLayout layout{read_rotor(marked ? marked->at("rotor").path() : path)};
  if (markers_from) marked = TomlValue::read(*markers_from);
  if (!marked) return layout;
  layout.planes = read_markers(*marked, "plane", layout.rotor);
  layout.sensors = read_markers(*marked, "sensor", layout.rotor);
  return layout;
}

}  // namespace heavyspot
