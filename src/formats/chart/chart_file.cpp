#include "formats/chart/chart_file.h"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <memory>

#include "core/text.h"
#include "core/units.h"
#include "formats/chart/versioned_json.h"
#include "formats/path_fence.h"

namespace heavyspot::chart {
namespace {

constexpr std::size_t most_pixels = 40'000'000;
constexpr std::size_t most_traced_curves = 100;
constexpr std::size_t most_clicks = 500;

void require_known_keys(const Json& table, const std::vector<std::string>& known) {
  for (const auto& item : table.items()) {
    if (std::ranges::count(known, item.key()) == 0)
      throw BadInput(code::unknown_key,
                     fmt::format("unknown key {}: {}", in_quotes(item.key()), suggest(item.key(), known)));
  }
}

/// A page keeps numbers as they were typed.
double typed_number(const Json& json) {
  return parse_number(json.is_string() ? json.get<std::string>() : json.dump());
}

double value_of(const Json& table, const std::string& whose) {
  if (!table.contains("value")) throw BadInput(code::missing_key, whose + " has no value: type it");
  return at_place(whose, [&] { return typed_number(table["value"]); });
}

Pixel pixel_from(const Json& json) {
  Pixel pixel(json.at(0).get<double>(), json.at(1).get<double>());
  if (pixel.cwiseAbs().maxCoeff() > 1e6)
    throw BadInput(code::bad_value, json.dump() + " is far outside the picture");
  return pixel;
}

MarkedAxis axis_from(const Json& chart, const std::string& key) {
  const Json json = chart.value(key, Json::object());
  require_known_keys(json, {"name", "log", "first", "second"});
  MarkedAxis axis{json.value("name", key), json.value("log", false)};
  for (const std::size_t k : {0, 1}) {
    const std::string which = k == 0 ? "first" : "second";
    const std::string whose = fmt::format("the {} mark of the {} axis", which, key);
    const Json mark = json.value(which, Json::object());
    if (!mark.contains("at")) throw BadInput(code::missing_key, whose + " is missing: place it");
    axis.marks[k] = pixel_from(mark["at"]);
    axis.values[k] = value_of(mark, whose);
  }
  return axis;
}

Tracing tracing_from(const Json& json) {
  Tracing tracing{axis_from(json, "x"), axis_from(json, "y")};
  const Json curves = json.value("curves", Json::array());
  if (curves.size() > 1) tracing.parameter_name = json.value("parameter", "parameter");
  for (const Json& each : curves) {
    require_known_keys(each, {"value", "follow", "clicks"});
    const std::string whose = fmt::format("curve {}", tracing.curves.size() + 1);
    ClickedCurve curve{.follows_line = each.value("follow", true)};
    for (const Json& click : each.value("clicks", Json::array())) curve.clicks.push_back(pixel_from(click));
    if (curves.size() > most_traced_curves || curve.clicks.size() > most_clicks) {
      throw BadInput(code::too_large,
                     fmt::format("the limits are {} curves of {} clicks", most_traced_curves, most_clicks));
    }
    if (curves.size() > 1 && curve.clicks.size() > 1) curve.parameter = value_of(each, whose);
    const auto is_twin = [&](const ClickedCurve& other) {
      return other.clicks.size() > 1 && other.parameter == curve.parameter;
    };
    if (curve.clicks.size() > 1 && std::ranges::any_of(tracing.curves, is_twin))
      throw BadInput(code::bad_value, whose + " has the value of an earlier one: give each its own");
    tracing.curves.push_back(std::move(curve));
  }
  return tracing;
}

std::vector<Json> items_of(const Json& chart, const char* key) {
  const Json value = chart.value(key, Json::array());
  return value.is_array() ? value.get<std::vector<Json>>() : std::vector<Json>(1, value);
}

}  // namespace

ChartFile read_chart_file(const Path& path) {
  ChartFile file;
  read_versioned(path, "chart", chart_format, [&](const Json& json) {
    require_known_keys(json, {"format", "kind", "title", "revision", "deleted", "picture", "x", "y",
                              "parameter", "curves", "points", "sheet", "columns", "curve_values"});
    file.source = path_within(std::filesystem::absolute(path).parent_path(),
                              json.at(json.contains("picture") ? "picture" : "points").get<std::string>());
    if (json.contains("picture")) file.tracing = tracing_from(json);
    if (json.contains("sheet")) file.table.sheet = json["sheet"].get<std::string>();
    for (const Json& column : items_of(json, "columns"))
      file.table.columns.push_back(column.get<std::string>());
    for (const Json& value : items_of(json, "curve_values")) file.table.curves.push_back(typed_number(value));
  });
  return file;
}

Picture read_picture(const Path& path) {
  require_readable(path);
  png_image image{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> open(&image, &png_image_free);
  const auto require_read = [&](int status) {
    if (status == 0)
      throw BadInput(code::bad_file,
                     fmt::format("{}: {}: save the picture as PNG", path.string(), image.message));
  };
  require_read(png_image_begin_read_from_file(&image, path.c_str()));
  const std::size_t pixels = std::size_t{image.width} * image.height;
  if (pixels > most_pixels) {
    throw BadInput(code::too_large, fmt::format("{}: the limit is {} million pixels: scale it down",
                                                path.string(), most_pixels / 1'000'000));
  }
  image.format = PNG_FORMAT_RGB;
  std::vector<std::uint8_t> colours(3 * pixels, 255);  // What is transparent lies on white.
  require_read(png_image_finish_read(&image, nullptr, colours.data(), 0, nullptr));
  Picture picture{image.width, image.height, std::vector<std::uint8_t>(pixels)};
  for (std::size_t i = 0; i < pixels; ++i)
    picture.darkness[i] = 255 - std::min({colours[3 * i], colours[3 * i + 1], colours[3 * i + 2]});
  return picture;
}

}  // namespace heavyspot::chart
