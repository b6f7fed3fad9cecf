#pragma once

#include <string>
#include <vector>

#include "formats/json.h"
#include "rotor/coefficients.h"

namespace heavyspot {

/// One table of a ROSS file, whose values are SI. A field that is null counts as left out.
class RossEntry {
 public:
  explicit RossEntry(const Json& fields);

  [[nodiscard]] bool has(const std::string& field) const;
  [[nodiscard]] const Json& at(const std::string& field) const;
  [[nodiscard]] double number(const std::string& field) const;
  [[nodiscard]] double number(const std::string& field, double otherwise) const;
  [[nodiscard]] std::size_t node(const std::string& field) const;
  /// True if left out.
  [[nodiscard]] bool flag(const std::string& field) const;
  [[nodiscard]] std::string text(const std::string& field, const std::string& otherwise) const;

  /// A bearing's or seal's coefficients for motion at the running speed.
  [[nodiscard]] CoefficientTable coefficients(bool is_version_3) const;

 private:
  /// Every number in the field, row by row; none if it is left out.
  [[nodiscard]] std::vector<double> numbers(const std::string& field) const;
  [[nodiscard]] std::vector<Coefficients> coefficient_rows(std::size_t count) const;

  const Json* fields_;
};

}  // namespace heavyspot
