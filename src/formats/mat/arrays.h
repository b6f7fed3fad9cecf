#pragma once

#include <string>
#include <vector>

#include "formats/columns/stored_samples.h"
#include "formats/file_groups.h"

namespace heavyspot::mat {

/// Where a value lies among the structs and cells of a file.
struct Place {
  std::string path;                 ///< As MATLAB writes it: run(2).x or data{1}
  std::string name;                 ///< The last field, or the whole path of a cell's element
  std::vector<std::string> scopes;  ///< The paths of what holds it, the file itself ("") first

  [[nodiscard]] static Place variable(const std::string& name) { return {name, name, {""}}; }
  /// Of the struct with this index among `count`.
  [[nodiscard]] Place field(const std::string& field_name, std::size_t index, std::size_t count) const;
  [[nodiscard]] Place element(std::size_t index) const;
};

/// Numbers or text.
struct Array {
  Place place;
  std::vector<columns::StoredSamples> columns;  ///< Along the longer side
  std::vector<std::string> texts;               ///< One a row
};

/// The sides of an array. Where more than two exceed 1, it is no matrix.
struct Shape {
  std::size_t rows = 1;
  std::size_t columns = 1;
  double elements = 1;
  bool is_matrix = true;

  explicit Shape(const std::vector<std::size_t>& sides);
  [[nodiscard]] std::size_t length() const { return std::max(rows, columns); }
  [[nodiscard]] std::size_t channels() const { return std::min(rows, columns); }
};

/// What each version's reader gathers.
struct Contents {
  std::vector<Array> arrays;
  std::vector<std::string> unread;  ///< Such as "'tt' (timetable)"
  Warnings warnings;
  std::size_t values = 0;

  /// Counts a value of any class. Throws past the limits of number and nesting.
  void meet(const Place& place);
  void pass_over(const Place& place, std::string_view kind);
  /// False, and noted, for one that cannot be a set of channels.
  bool admits(const Place& place, const Shape& shape);
  /// `whole` holds the elements column by column; a file that is cut short may have only the first.
  void add_matrix(const Place& place, const Shape& shape, const FileBytes& file,
                  const columns::Extent& whole);
  /// From UTF-16 units, column by column.
  void add_text(const Place& place, std::size_t rows, const std::vector<double>& units);
};

/// Longer text is no name or unit.
inline constexpr std::size_t longest_text = 1U << 14U;

[[nodiscard]] bool is_version_4(std::string_view top);
[[nodiscard]] Contents read_version_4(const FileBytes& file);
/// MATLAB's versions 5 to 7.
[[nodiscard]] Contents read_version_5(const FileBytes& file, const Progress& progress);
[[nodiscard]] Contents read_version_73(const Path& path, const Progress& progress);

}  // namespace heavyspot::mat
