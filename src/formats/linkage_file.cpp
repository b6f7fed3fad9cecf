#include "formats/linkage_file.h"

#include <fmt/core.h>

#include "core/text.h"
#include "formats/linkage_keys.h"
#include "formats/linkage_tables.h"
#include "formats/toml_json.h"

namespace heavyspot::linkage {
namespace {

const std::vector<std::string> elbow_names{"right", "left", "either"};

const char* table_of_size(std::size_t which) { return which <= SizeRanges::l5 ? "links" : "frame"; }

double read_size(const TomlValue& value, std::size_t which) {
  if (which == SizeRanges::angle) return value.angle();
  return which <= SizeRanges::l5 ? link_length(value) : coordinate(value);
}

Interval read_range(const TomlValue& value, std::size_t which) {
  const std::vector<TomlValue> ends = value.items();
  if (ends.empty() || ends.size() > 2) value.fail("give one value, or a range as a list of its two ends");
  Interval range;
  for (const TomlValue& end : ends) range.take(read_size(end, which));
  return range;
}

std::vector<int> read_elbows(const TomlValue& value) {
  return std::vector<std::vector<int>>{{-1}, {1}, {-1, 1}}[value.index_in(elbow_names)];
}

void read_sizes(LinkageFile& file) {
  const TomlValue links = file.source.at("links");
  const Section frame(file.source, "frame");
  const Section design(file.source, "design");
  for (std::size_t i = 0; i < SizeRanges::count; ++i) {
    const char* name = SizeRanges::names[i];
    const auto given = i <= SizeRanges::l5 ? links.at(name) : frame.find(name);
    file.sizes.ranges[i] = given ? read_range(*given, i) : Interval{0, 0};
    const auto range = design.find(name);
    file.ranges.ranges[i] = range ? read_range(*range, i) : file.sizes.ranges[i];
  }
  Section(file.source, "links").read("elbow", file.sizes.elbows, read_elbows);
  file.ranges.elbows = file.sizes.elbows;
  design.read("elbow", file.ranges.elbows, read_elbows);
}

FittedPath read_outline(const TomlValue& table) {
  const auto circle = table.find("circle");
  const auto points = table.find("points");
  const auto unit = table.find("unit");
  const auto tolerance = table.find("tolerance");
  const auto reverse = table.find("reverse");
  if (!circle && !points) table.reject_unknown_keys();
  if (circle.has_value() == points.has_value())
    table.fail("give either circle = { x, y, radius } or points = \"path.csv\"", code::missing_key);
  const auto from_points = [&] {
    Warnings warnings;
    std::optional<Unit> typed_unit;
    if (unit)
      typed_unit = unit->as([](std::string_view text) { return parse_unit(text, Dimension::length); });
    const std::vector<Xy> read = read_path_points(points->path(), typed_unit, warnings);
    const auto allowed = tolerance ? std::optional(tolerance->positive_si(Dimension::length)) : std::nullopt;
    FittedPath fitted = at_place(points->path().string(), [&] { return fit_path(read, allowed); });
    append(fitted.warnings, warnings);
    return fitted;
  };
  FittedPath outline =
      points ? from_points()
             : FittedPath{ClosedPath::circle({coordinate(circle->at("x")), coordinate(circle->at("y"))},
                                             link_length(circle->at("radius")))};
  if (reverse && reverse->boolean()) outline.path = outline.path.reversed();
  return outline;
}

}  // namespace

LinkageFile read_linkage(const TomlValue& root) {
  root.check_format(1);
  const double speed = quantity(Dimension::speed, "0.01 rpm", "100000 rpm")(root.at("crank_speed"));
  LinkageFile file{root, {read_outline(root.at("path")), speed, std::nullopt, read_loads(root)}};
  if (const auto title = root.find("title")) file.task.title = title->text();
  Section(root, "links").read("branch", file.task.branch, word<Branch>(branch_names));
  read_sizes(file);
  file.analysis = read_analysis_options(root);
  file.design = read_design_options(root);
  file.learning = read_learning_options(root);
  root.reject_unknown_keys();
  return file;
}

Sizes LinkageFile::fixed_sizes() const {
  const char* remedy = "give one value, or let 'linkage design' choose";
  for (const std::size_t which : sizes.free())
    source.at(table_of_size(which))
        .at(SizeRanges::names[which])
        .fail(fmt::format("this is a range: {}", remedy));
  if (sizes.elbows.size() > 1) source.at("links").at("elbow").fail(remedy);
  return sizes.at({}, sizes.elbows.front());
}

Json LinkageFile::document_with(const Sizes& chosen) const {
  Json document = json_from_toml(source);
  const auto choose_key = [&](const char* table, const char* name, bool was_range, const Json& value) {
    if (was_range && !(document.contains("design") && document["design"].contains(name))) {
      const Json range = document[table][name];
      document["design"][name] = range;
    }
    document[table][name] = value;
  };
  const std::array values{chosen.l3,         chosen.l4, chosen.l5, chosen.crank_pivot.x, chosen.crank_pivot.y,
                          chosen.frame_angle};
  for (std::size_t i = 0; i < SizeRanges::count; ++i) {
    const bool was_range = sizes.ranges[i].width() > 0;
    if (!was_range && values[i] == sizes.ranges[i].least) continue;
    const auto rounded = [](double value) { return std::round(value * 1e3) / 1e3 + 0.0; };
    choose_key(table_of_size(i), SizeRanges::names[i], was_range,
               i == SizeRanges::angle ? Json(rounded(degrees(values[i])))
                                      : Json(fmt::format("{:.9g} mm", rounded(values[i] * 1e3))));
  }
  choose_key("links", "elbow", sizes.elbows.size() > 1, elbow_names[chosen.elbow > 0 ? 1 : 0]);
  return document;
}

}  // namespace heavyspot::linkage
