#include "formats/ross_entry.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.h"
#include "core/text.h"

namespace heavyspot {
namespace {

[[noreturn]] void refuse_field(const std::string& field, const Json& value, std::string_view wanted) {
  const std::string shown = value.is_structured() ? value.type_name() : value.dump();
  throw BadInput(code::bad_value, fmt::format("'{}' is {}, and must be {}", field, in_quotes(shown), wanted));
}

double usable_number(const std::string& field, const Json& value) {
  if (!value.is_number() || !(std::abs(value.get<double>()) < 1e30)) refuse_field(field, value, "a number");
  return value.get<double>();
}

/// A table over running speed and whirl frequency, read where the two are equal. That line is no cubic
/// between the table's points, so it is sampled finely.
CoefficientTable synchronous_line(const std::vector<double>& speeds, const std::vector<double>& frequencies,
                                  const std::vector<Coefficients>& grid, Interpolation interpolation) {
  std::vector<CoefficientTable> columns;
  for (std::size_t j = 0; j < frequencies.size(); ++j) {
    std::vector<Coefficients> column;
    for (std::size_t k = j; k < grid.size(); k += frequencies.size()) column.push_back(grid[k]);
    columns.emplace_back(speeds, column, interpolation);
  }
  constexpr int samples_a_span = 16;
  std::vector<double> knots;
  std::ranges::set_union(speeds, frequencies, std::back_inserter(knots));
  const auto coincide = [&](double a, double b) { return b - a < 1e-9 * knots.back(); };
  knots.erase(std::unique(knots.begin(), knots.end(), coincide), knots.end());
  std::vector<double> line{knots.front()};
  for (std::size_t i = 1; i < knots.size(); ++i) {
    for (int k = 1; k <= samples_a_span; ++k)
      line.push_back(std::lerp(knots[i - 1], knots[i], 1.0 * k / samples_a_span));
  }
  std::vector<Coefficients> rows;
  for (const double speed : line) {
    std::vector<Coefficients> by_frequency;
    by_frequency.reserve(columns.size());
    for (const CoefficientTable& table : columns) by_frequency.push_back(table.at(speed));
    rows.push_back(CoefficientTable(frequencies, by_frequency, interpolation).at(speed));
  }
  return {line, rows, interpolation};
}

}  // namespace

RossEntry::RossEntry(const Json& fields) : fields_(&fields) {
  if (!fields.is_object())
    throw BadInput(code::bad_value, "this must be a table of fields, as ROSS saves it");
}

bool RossEntry::has(const std::string& field) const {
  return fields_->contains(field) && !fields_->at(field).is_null();
}

const Json& RossEntry::at(const std::string& field) const {
  if (has(field)) return fields_->at(field);
  throw BadInput(code::missing_key, fmt::format("'{}' is missing: save the rotor again from ROSS", field));
}

double RossEntry::number(const std::string& field) const { return usable_number(field, at(field)); }

double RossEntry::number(const std::string& field, double otherwise) const {
  return has(field) ? number(field) : otherwise;
}

std::size_t RossEntry::node(const std::string& field) const {
  const double value = number(field);
  if (value < 0 || value > 1e6 || value != std::floor(value)) refuse_field(field, at(field), "a node number");
  return static_cast<std::size_t>(value);
}

bool RossEntry::flag(const std::string& field) const {
  if (!has(field)) return true;
  return at(field).is_boolean() ? at(field).get<bool>() : number(field) != 0;
}

std::string RossEntry::text(const std::string& field, const std::string& otherwise) const {
  if (!has(field)) return otherwise;
  if (!at(field).is_string()) refuse_field(field, at(field), "text");
  return at(field).get<std::string>();
}

std::vector<double> RossEntry::numbers(const std::string& field) const {
  std::vector<double> all;
  if (!has(field)) return all;
  // Iterating over a bare number gives that number.
  for (const Json& row : at(field)) {
    if (row.is_null()) refuse_field(field, row, "a number");
    for (const Json& value : row) all.push_back(usable_number(field, value));
  }
  return all;
}

std::vector<Coefficients> RossEntry::coefficient_rows(std::size_t count) const {
  std::vector<Coefficients> rows(count);
  const auto fill = [&](const std::string& field, Eigen::Matrix2d Coefficients::*matrix, int row,
                        int column) {
    const std::vector<double> values = numbers(field);
    if (values.size() > 1 && values.size() != count) {
      throw BadInput(code::bad_value, fmt::format("'{}' has {} values where the table's speeds call for {}",
                                                  field, values.size(), count));
    }
    for (std::size_t k = 0; k < count && !values.empty(); ++k) {
      (rows[k].*matrix)(row, column) = values[k % values.size()];
    }
  };
  for (const auto& [letter, matrix] : {std::pair{std::string("k"), &Coefficients::stiffness},
                                       {"c", &Coefficients::damping},
                                       {"m", &Coefficients::mass}}) {
    fill(letter + "xx", matrix, 0, 0);
    fill(letter + "xy", matrix, 0, 1);
    fill(letter + "yx", matrix, 1, 0);
    const char* const along_y = has(letter + "yy") ? "yy" : "xx";
    fill(letter + along_y, matrix, 1, 1);
  }
  return rows;
}

CoefficientTable RossEntry::coefficients(bool is_version_3) const {
  const std::vector<double> speeds = numbers("speed");
  const std::vector<double> frequencies = numbers("frequency");
  Interpolation interpolation = Interpolation::spline;
  if (is_version_3 || has("interpolation")) {
    const bool linear = choose(text("interpolation", "pchip"), {"pchip", "linear"}) == 1;
    interpolation = linear ? Interpolation::linear : Interpolation::monotone;
  }
  const bool has_two_axes = !speeds.empty() && !frequencies.empty() && at("kxx").is_array() &&
                            !at("kxx").empty() && at("kxx").front().is_array();
  if (has_two_axes) {
    return synchronous_line(speeds, frequencies, coefficient_rows(speeds.size() * frequencies.size()),
                            interpolation);
  }
  // Before version 3 the running speed was called `frequency`.
  const std::vector<double>& axis =
      speeds.empty() || (!is_version_3 && !frequencies.empty()) ? frequencies : speeds;
  return {axis, coefficient_rows(std::max<std::size_t>(axis.size(), 1)), interpolation};
}

}  // namespace heavyspot
