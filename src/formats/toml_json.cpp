#include "formats/toml_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace heavyspot {
namespace {

std::string toml_key(const std::string& key) {
  const bool is_bare = !key.empty() && std::ranges::all_of(key, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-';
  });
  return is_bare ? key : toml_string(key);
}

std::string on_one_line(const Json& value) {
  if (value.is_null()) throw BadInput(code::bad_value, "a description cannot hold null: leave the key out");
  if (value.is_string()) return toml_string(value.get<std::string>());
  if (!value.is_structured()) return value.dump();
  std::vector<std::string> parts;
  for (const auto& item : value.items())
    parts.push_back((value.is_object() ? toml_key(item.key()) + " = " : "") + on_one_line(item.value()));
  return fmt::format(fmt::runtime(value.is_object() ? "{{ {} }}" : "[{}]"), fmt::join(parts, ", "));
}

bool is_list_of_tables(const Json& value) {
  return value.is_array() && !value.empty() &&
         std::all_of(value.begin(), value.end(), [](const Json& item) { return item.is_object(); });
}

}  // namespace

Json json_from_toml(const TomlValue& value) {
  if (value.is_text()) return value.text();
  if (value.is_number()) {
    const double number = value.number();
    const bool is_whole = number == std::floor(number);
    // A seed may have more digits than a browser's numbers keep.
    return !is_whole                 ? Json(number)
           : std::abs(number) < 1e15 ? Json(std::llround(number))
                                     : Json(value.text());
  }
  if (value.is_list()) {
    Json list = Json::array();
    for (const TomlValue& item : value.items()) list.push_back(json_from_toml(item));
    return list;
  }
  if (!value.is_table()) return value.boolean();
  Json table = Json::object();
  for (const auto& [key, item] : value.entries()) table[key] = json_from_toml(item);
  return table;
}

TomlText toml_from_json(const Json& table) {
  TomlText written;
  const auto add_line = [&](const std::string& line, const Json& place) {
    written.text += line + '\n';
    written.places.push_back(place);
  };
  const auto add_key = [&](const auto& item, Json place) {
    place.push_back(item.key());
    add_line(toml_key(item.key()) + " = " + on_one_line(item.value()), place);
  };
  const auto add_table = [&](const std::string& heading, const Json& keys, const Json& place) {
    add_line("", place);
    add_line(heading, place);
    for (const auto& item : keys.items()) add_key(item, place);
  };
  for (const auto& item : table.items()) {
    if (!item.value().is_object() && !is_list_of_tables(item.value())) add_key(item, Json::array());
  }
  for (const auto& item : table.items()) {
    const std::string key = toml_key(item.key());
    if (item.value().is_object()) add_table("[" + key + "]", item.value(), Json::array({item.key()}));
    if (!is_list_of_tables(item.value())) continue;
    for (std::size_t i = 0; i < item.value().size(); ++i)
      add_table("[[" + key + "]]", item.value()[i], Json::array({item.key(), i}));
  }
  return written;
}

std::optional<Json> take_place(std::string& message, const std::string& file,
                               const std::vector<Json>& places) {
  if (!message.starts_with(file + ":")) return std::nullopt;
  const std::size_t line = std::strtoul(message.c_str() + file.size() + 1, nullptr, 10);
  message.erase(0, message.find(": ") + 2);
  return line >= 1 && line <= places.size() ? places[line - 1] : Json::array();
}

}  // namespace heavyspot
