#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/errors.h"
#include "core/units.h"
#include "formats/files.h"

namespace heavyspot {

/// A value in a TOML file that knows its place, so that every error names the file, line and key.
class TomlValue {
 public:
  /// The file's top table.
  [[nodiscard]] static TomlValue read(const Path& path);
  [[nodiscard]] static TomlValue parse(std::string_view text, const Path& path);

  /// "job.toml:12, plane.radius"
  [[nodiscard]] std::string place() const;
  [[noreturn]] void fail(std::string_view problem, Code code = code::bad_value) const;

  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_table() const;

  /// Trimmed text. A number gives its digits, as people leave the quotes off names such as 1.
  [[nodiscard]] std::string text() const;
  /// A finite number, quoted or not.
  [[nodiscard]] double number() const;
  [[nodiscard]] long whole_number(long least, long most) const;
  [[nodiscard]] bool boolean() const;
  /// Radians, from degrees.
  [[nodiscard]] double angle() const;
  /// SI, from text with a unit.
  [[nodiscard]] double si(Dimension dimension) const;
  [[nodiscard]] double positive_si(Dimension dimension) const;
  /// A path relative to this file.
  [[nodiscard]] Path path() const;

  /// `convert(text())`; an error that it throws gains this place.
  template <class Convert>
  [[nodiscard]] auto as(const Convert& convert) const {
    const std::string typed = text();
    return at_place(place(), [&] { return convert(typed); });
  }
  /// The index of this word in `names`.
  [[nodiscard]] std::size_t index_in(const std::vector<std::string>& names) const;
  template <class Enum>
  [[nodiscard]] Enum choice(const std::vector<std::string>& names) const {
    return static_cast<Enum>(index_in(names));
  }

  /// The entries of a list. Any other value counts as a list of one.
  [[nodiscard]] std::vector<TomlValue> items() const;

  /// Asking for a key makes it known to `reject_unknown_keys`.
  [[nodiscard]] std::optional<TomlValue> find(std::string_view key) const;
  [[nodiscard]] TomlValue at(std::string_view key) const;
  /// The items under `key`, or none.
  [[nodiscard]] std::vector<TomlValue> list(std::string_view key) const;
  /// Every key of a table with its value, in the file's order. All become known.
  [[nodiscard]] std::vector<std::pair<std::string, TomlValue>> entries() const;

  /// Refuses a `format` newer than `newest`. A file with no `format` is taken as the first.
  void check_format(long newest) const;
  /// Throws for the first key in or below this value that nobody asked for, suggesting the nearest known.
  void reject_unknown_keys() const;

 private:
  struct Document;
  TomlValue(std::shared_ptr<Document> document, const void* node, std::string key);

  std::shared_ptr<Document> document_;
  const void* node_;  ///< A toml::node, hidden to keep toml++ out of every other file
  std::string key_;
};

/// `text` as a TOML string, with its quotes.
[[nodiscard]] std::string toml_string(std::string_view text);

}  // namespace heavyspot
