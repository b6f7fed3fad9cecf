#include "formats/tdms/read.h"

#include <fmt/core.h>

#include <cmath>

#include "core/text.h"
#include "core/units.h"
#include "formats/capture_file.h"
#include "formats/encoding.h"
#include "formats/tdms/scaling.h"
#include "formats/tdms/segments.h"

namespace heavyspot::tdms {
namespace {

/// The names in a path such as /'Dr. T''s group'/'channel'.
std::vector<std::string> names_in(std::string_view path) {
  std::vector<std::string> names;
  bool is_inside = false;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (is_inside && (path[i] != '\'' || path.substr(i).starts_with("''"))) {
      names.back() += path[i];
      i += path[i] == '\'' ? 1 : 0;
    } else if (path[i] == '\'') {
      is_inside = !is_inside;
      if (is_inside) names.emplace_back();
    }
  }
  return names;
}

/// A channel with no scales of its own takes those of its group, or of the file.
columns::Scaling scaling_of(const Object& channel, const std::string& group, const Objects& objects) {
  if (channel.scalers > 1) throw BadInput(code::bad_file, "it combines several DAQmx inputs");
  std::vector<columns::Scaling> chain;
  for (const Object* owner :
       {&channel, objects.find("/'" + replace_all(group, "'", "''") + "'"), objects.find("/")}) {
    if (owner == nullptr || scales_in(owner->properties) == 0) continue;
    chain = scaling_chain(owner->properties, channel.scalers > 0);
    break;
  }
  if (chain.empty() && !channel.bit) return {};
  return [chain = std::move(chain), bit = channel.bit](std::span<double> values) {
    for (std::size_t i = 0; bit && i < values.size(); ++i)
      values[i] = std::abs(std::fmod(std::floor(std::ldexp(values[i], -static_cast<int>(*bit))), 2));
    for (const columns::Scaling& scale : chain) scale(values);
  };
}

columns::Column column_of(const Object& object, const std::string& name) {
  const Properties& properties = object.properties;
  columns::Column column{object.samples, {as_utf8(name), properties.text("unit_string")}};
  if (column.heading.unit.empty()) column.heading.unit = properties.text("NI_UnitDescription");
  if (object.index.type == columns::Type::ni_time) column.heading.unit = "s";
  const std::string axis_unit = properties.text("wf_xunit_string");
  if (find_unit(axis_unit, Dimension::frequency)) throw BadInput(code::bad_file, "it is a spectrum");
  const double seconds = find_unit(axis_unit, Dimension::time).value_or(Unit()).in_si;
  column.rate_hz = columns::rate_of_step(seconds * properties.number("wf_increment").value_or(0));
  column.start_s = seconds * properties.number("wf_start_offset").value_or(0);
  *column.start_s += std::max(properties.number("wf_start_time").value_or(0), 0.0);
  return column;
}

}  // namespace

FileGroups read(const FileBytes& file, const Progress& progress) {
  constexpr std::size_t most_said = 8;
  FileGroups found;
  const Objects objects = read_segments(file, found.warnings, progress);
  std::vector<std::string> order;
  std::map<std::string, std::vector<columns::Column>> groups;
  for (const Object& object : objects.all) {
    const std::vector<std::string> names = names_in(object.path);
    if (names.size() != 2) continue;
    const std::string what = "channel " + in_quotes(as_utf8(names[1]));
    if (object.missing > 0 && found.warnings.size() < most_said)
      found.warnings.push_back(
          cut_short(what, object.samples.size(), object.samples.size() + object.missing));
    try {
      if (object.has_odd_values)
        throw BadInput(code::bad_file, "it holds text, or complex or extended numbers");
      columns::Column column = column_of(object, names[1]);
      if (object.restart && found.warnings.size() < most_said) {
        found.warnings.push_back(
            {code::samples_lost,
             fmt::format("{} starts again after sample {}, {:.4g} s from when it was due, but is read as one "
                         "stretch: choose one part with --from and --to",
                         what, object.restart->first, object.restart->second)});
      }
      column.scale = scaling_of(object, names[0], objects);
      if (!groups.contains(names[0])) order.push_back(names[0]);
      groups[names[0]].push_back(std::move(column));
    } catch (const BadInput& reason) {
      if (found.warnings.size() < most_said)
        found.warnings.push_back({code::not_read, fmt::format("{} is left out, as {}", what, reason.what())});
    }
  }
  for (const std::string& name : order) add_group(as_utf8(name), std::move(groups[name]), found);
  return found;
}

}  // namespace heavyspot::tdms
