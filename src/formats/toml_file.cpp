#include "formats/toml_file.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/text.h"
#include "formats/path_fence.h"

namespace heavyspot {
namespace {

const toml::node& node_of(const void* node) { return *static_cast<const toml::node*>(node); }

std::string joined_key(const std::string& parent, std::string_view key) {
  return parent.empty() ? std::string(key) : fmt::format("{}.{}", parent, key);
}

}  // namespace

struct TomlValue::Document {
  Path path;
  toml::table root;
  std::map<const void*, std::set<std::string, std::less<>>> asked;
};

TomlValue::TomlValue(std::shared_ptr<Document> document, const void* node, std::string key)
    : document_(std::move(document)), node_(node), key_(std::move(key)) {}

TomlValue TomlValue::read(const Path& path) {
  // Editors and web pages leave these, and nobody can see them to take them out.
  std::string text = replace_all(read_text(path), "\u00a0", " ");
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  if (trim(text).empty()) throw BadInput(code::bad_file, fmt::format("{}: the file is empty", path.string()));
  return parse(text, path);
}

TomlValue TomlValue::parse(std::string_view text, const Path& path) {
  auto document = std::make_shared<Document>();
  document->path = path;
  try {
    document->root = toml::parse(text);
  } catch (const toml::parse_error& error) {
    const auto lines = split(text, '\n');
    const std::size_t line = std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
    throw BadInput(code::bad_file,
                   fmt::format("{}:{}: {} is not TOML ({}). Text and quantities go in straight quotes, as in "
                               "radius = \"40 mm\", and paths take forward slashes",
                               path.string(), line, in_quotes(lines[line - 1]), error.description()));
  }
  const toml::node* root = &document->root;
  return {std::move(document), root, ""};
}

std::string TomlValue::place() const {
  if (key_.empty()) return document_->path.string();
  return fmt::format("{}:{}, {}", document_->path.string(), node_of(node_).source().begin.line, key_);
}

void TomlValue::fail(std::string_view problem, Code code) const {
  throw BadInput(code, fmt::format("{}: {}", place(), problem));
}

bool TomlValue::is_text() const { return node_of(node_).is_string(); }
bool TomlValue::is_number() const { return node_of(node_).is_number(); }
bool TomlValue::is_list() const { return node_of(node_).is_array(); }
bool TomlValue::is_table() const { return node_of(node_).is_table(); }

std::string TomlValue::text() const {
  const toml::node& node = node_of(node_);
  if (is_text()) return std::string(trim(node.as_string()->get()));
  if (node.is_integer()) return std::to_string(node.as_integer()->get());
  if (is_number()) return fmt::format("{}", node.as_floating_point()->get());
  fail("write one value here, in quotes");
}

double TomlValue::number() const {
  if (!is_number()) return as(parse_number);
  const toml::node& node = node_of(node_);
  const double value = node.is_integer() ? node.as_integer()->get() : node.as_floating_point()->get();
  if (!(std::abs(value) < 1e30)) fail(fmt::format("{} is not a usable number", value));
  return value;
}

long TomlValue::whole_number(long least, long most) const {
  return as([&](std::string_view typed) { return parse_whole_number(typed, least, most); });
}

bool TomlValue::boolean() const {
  if (const auto* flag = node_of(node_).as_boolean()) return flag->get();
  return index_in({"false", "true"}) == 1;
}

double TomlValue::angle() const { return as(parse_angle); }

double TomlValue::si(Dimension dimension) const {
  return as([&](std::string_view typed) { return parse_measure(typed, dimension).si(); });
}

double TomlValue::positive_si(Dimension dimension) const {
  return as([&](std::string_view typed) { return parse_positive(typed, dimension); });
}

Path TomlValue::path() const {
  Path named = document_->path.parent_path() / replace_all(text(), "\\", "/");
  at_place(place(), [&] { PathFence::require_inside(named); });
  return named;
}

std::size_t TomlValue::index_in(const std::vector<std::string>& names) const {
  return as([&](std::string_view word) { return choose(word, names); });
}

std::vector<TomlValue> TomlValue::items() const {
  if (!is_list()) return {*this};
  std::vector<TomlValue> all;
  for (const toml::node& item : *node_of(node_).as_array()) all.push_back({document_, &item, key_});
  return all;
}

std::optional<TomlValue> TomlValue::find(std::string_view key) const {
  if (!is_table()) fail("this must be a table of keys and values");
  document_->asked[node_].emplace(key);
  const toml::node* child = node_of(node_).as_table()->get(key);
  if (child == nullptr) return std::nullopt;
  return TomlValue(document_, child, joined_key(key_, key));
}

TomlValue TomlValue::at(std::string_view key) const {
  if (auto child = find(key)) return *std::move(child);
  std::vector<std::string> unasked;
  for (const auto& [name, value] : *node_of(node_).as_table()) {
    if (!document_->asked[node_].contains(name.str())) unasked.emplace_back(name.str());
  }
  if (const auto slip = nearest_word(key, unasked)) {
    find(*slip)->fail(fmt::format("unknown key: did you mean '{}'?", key), code::unknown_key);
  }
  fail(fmt::format("'{}' is missing: add it", key), code::missing_key);
}

std::vector<TomlValue> TomlValue::list(std::string_view key) const {
  const auto child = find(key);
  return child ? child->items() : std::vector<TomlValue>{};
}

std::vector<std::pair<std::string, TomlValue>> TomlValue::entries() const {
  if (!is_table()) fail("this must be a table, such as { name = \"value\" }");
  std::vector<std::pair<std::string, TomlValue>> all;
  for (const auto& [name, value] : *node_of(node_).as_table()) all.emplace_back(name.str(), at(name.str()));
  std::ranges::stable_sort(all, [](const auto& a, const auto& b) {
    return node_of(a.second.node_).source().begin < node_of(b.second.node_).source().begin;
  });
  return all;
}

void TomlValue::check_format(long newest) const {
  const auto format = find("format");
  if (format && format->whole_number(1, 1'000'000) > newest) {
    format->fail(fmt::format("this Heavyspot reads formats up to {}: install a newer one", newest));
  }
}

void TomlValue::reject_unknown_keys() const {
  if (is_list()) {
    for (const TomlValue& item : items()) item.reject_unknown_keys();
  }
  if (!is_table()) return;
  const auto& asked = document_->asked[node_];
  const std::vector<std::string> known(asked.begin(), asked.end());
  for (const auto& [name, value] : entries()) {
    if (std::ranges::find(known, name) == known.end()) {
      value.fail("unknown key: " + suggest(name, known), code::unknown_key);
    }
    value.reject_unknown_keys();
  }
}

std::string toml_string(std::string_view text) {
  std::string out = "\"";
  for (const unsigned char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    out += c < 0x20 || c == 0x7F ? fmt::format("\\u{:04X}", c) : std::string(1, static_cast<char>(c));
  }
  return out + '"';
}

}  // namespace heavyspot
