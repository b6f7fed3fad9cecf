#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/text.h"
#include "formats/chart/export.h"
#include "formats/chart/formula.h"

namespace heavyspot::chart {
namespace {

/// The prefix keeps it clear of keywords and of the library.
std::string function_name(const Model& model) {
  std::string name = "chart_";
  for (const unsigned char c : lower(model.output.name.substr(0, 40))) {
    if (std::isalnum(c) != 0 || !name.ends_with('_'))
      name += std::isalnum(c) != 0 ? static_cast<char>(c) : '_';
  }
  return name.substr(0, name.find_last_not_of('_') + 1);
}

/// Users' names are quoted on one line, which they cannot end or carry on.
std::string comment_lines(const Model& model, std::string_view lead) {
  std::vector<std::string> lines = description_of(model);
  for (std::size_t k = 0; k < model.inputs.size(); ++k)
    lines.push_back(fmt::format("x{} is {}.", k + 1, in_quotes(model.inputs[k].name)));
  std::string text;
  for (const std::string& line : lines) text += fmt::format("{} {}\n", lead, line);
  return text;
}

/// `pattern` for 0, 1 and so on: {0} is that number and {1} the next.
std::vector<std::string> numbered(std::size_t count, const std::string& pattern) {
  std::vector<std::string> all;
  for (std::size_t k = 0; k < count; ++k) all.push_back(fmt::format(fmt::runtime(pattern), k, k + 1));
  return all;
}

std::string joined(const std::vector<std::string>& parts, std::string_view between) {
  return fmt::format("{}", fmt::join(parts, between));
}

std::string table_rows(const Matrix& rows, char open, char close) {
  std::string text;
  for (const auto& row : rows.rowwise())
    text += fmt::format("    {}{}{},\n", open, fmt::join(row.begin(), row.end(), ", "), close);
  return text;
}

Matrix side_by_side(const Matrix& left, const Vector& right) {
  return (Matrix(left.rows(), left.cols() + 1) << left, right).finished();
}

/// Start, end, and then below, at and above for each parameter.
Matrix band_table(const Band& band) {
  Matrix table(band.curves.size(), 2 + 3 * band.across.size());
  for (Index c = 0; c < table.rows(); ++c) {
    const CurveEnds& curve = band.curves[c];
    table.row(c).head<2>() << curve.start, curve.end;
    for (Index k = 0; k < std::ssize(curve.hats); ++k)
      table.row(c).segment<3>(2 + 3 * k) << curve.hats[k].below, curve.hats[k].at, curve.hats[k].above;
  }
  return table;
}

/// Of the row `c` of that table.
std::string share_formula(const Band& band, std::string_view max, std::string_view min) {
  std::vector<std::string> hats;
  for (std::size_t k = 0; k < band.across.size(); ++k) {
    hats.push_back(
        fmt::format("{0}(0, {1}((x{2} - c[{3}]) / (c[{4}] - c[{3}]), (c[{5}] - x{2}) / (c[{5}] - c[{4}])))",
                    max, min, band.across[k] + 1, 2 + 3 * k, 3 + 3 * k, 4 + 3 * k));
  }
  return hats.empty() ? "1" : joined(hats, " * ");
}

std::string inside_formula(const Syntax& syntax, const Band& band, std::string_view also) {
  return joined(band_conditions(syntax, fmt::format("x{}", band.along + 1), "total", "start", "end"), also);
}

std::string unit_formula(const Syntax& syntax, const Model& model) {
  const std::size_t inputs = model.inputs.size();
  return fmt::format("c[{}] * {}", inputs,
                     response_formula(syntax, model.network.kernels, numbered(inputs, "u{1} - c[{0}]")));
}

constexpr std::string_view curves_comment =
    "Each curve's start and end, then each parameter between its neighbours'";

}  // namespace

std::string as_c(const Model& model) {
  const Syntax c{"fabs({})", "log({})", "exp({})", "pow({}, {})"};
  const std::size_t inputs = model.inputs.size();
  const std::string name = function_name(model);
  const auto table = [&](const std::string& suffix, const Matrix& rows) {
    return fmt::format("static const double {}_{}[{}][{}] = {{\n{}}};\n", name, suffix, rows.rows(),
                       rows.cols(), table_rows(rows, '{', '}'));
  };
  const auto loop = [&](const std::string& suffix, Index rows) {
    return fmt::format("  for (int i = 0; i < {}; ++i) {{\n    const double *c = {}_{}[i];\n", rows, name,
                       suffix);
  };
  std::string tables = "// Each unit's centre and weight\n" +
                       table("units", side_by_side(model.network.centres, model.network.weights));
  std::string body = "  double total, start, end, sum = 0;\n";
  for (std::size_t b = 0; b < model.domain.bands.size(); ++b) {
    const Band& band = model.domain.bands[b];
    const std::string suffix = fmt::format("curves{}", b + 1);
    tables += fmt::format("\n// {}\n{}", curves_comment, table(suffix, band_table(band)));
    body += fmt::format(
        "  total = start = end = 0;\n{}    const double share = {};\n"
        "    total += share;\n    start += share * c[0];\n    end += share * c[1];\n  }}\n  if (!({})) "
        "return NAN;\n",
        loop(suffix, std::ssize(band.curves)), share_formula(band, "fmax", "fmin"),
        inside_formula(c, band, " && "));
  }
  for (std::size_t k = 0; k < inputs; ++k)
    body += fmt::format("  const double u{} = {};\n", k + 1,
                        scaled_formula(c, model.inputs[k], fmt::format("x{}", k + 1)));
  const Matrix places = check_places(model);
  return fmt::format(
      "{comments}// Outside the chart the value is NaN. Compile with -DCHART_SELF_TEST for a program that "
      "checks it.\n"
      "#include <math.h>\n\n{tables}\n"
      "double {name}({parameters}) {{\n{body}{unit_loop}    sum += {unit};\n  }}\n  return {value};\n}}\n\n"
      "#ifdef CHART_SELF_TEST\n{checks}\nint main(void) {{\n{check_loop}"
      "    if (!(fabs({name}({arguments}) - c[{inputs}]) <= 1e-5 * (fabs(c[{inputs}]) + {scale}))) return "
      "1;\n"
      "  }}\n  return 0;\n}}\n#endif\n",
      fmt::arg("comments", comment_lines(model, "//")), fmt::arg("tables", tables), fmt::arg("name", name),
      fmt::arg("parameters", joined(numbered(inputs, "double x{1}"), ", ")), fmt::arg("body", body),
      fmt::arg("unit_loop", loop("units", model.network.weights.size())),
      fmt::arg("unit", unit_formula(c, model)), fmt::arg("value", value_formula(c, model, "sum")),
      fmt::arg("checks", table("checks", side_by_side(places, model(places)))),
      fmt::arg("check_loop", loop("checks", places.rows())),
      fmt::arg("arguments", joined(numbered(inputs, "c[{0}]"), ", ")), fmt::arg("inputs", inputs),
      fmt::arg("scale", model.accuracy.full_scale.value_or(0)));
}

std::string as_python(const Model& model) {
  const Syntax python{"abs({})", "math.log({})", "math.exp({})", "math.pow({}, {})"};
  const std::size_t inputs = model.inputs.size();
  const auto table = [](const std::string& name, const Matrix& rows) {
    return fmt::format("{}: list[tuple[float, ...]] = [\n{}]\n", name, table_rows(rows, '(', ')'));
  };
  std::string tables = "# Each unit's centre and weight\n" +
                       table("_UNITS", side_by_side(model.network.centres, model.network.weights));
  std::string body;
  for (std::size_t b = 0; b < model.domain.bands.size(); ++b) {
    const Band& band = model.domain.bands[b];
    const std::string name = fmt::format("_CURVES{}", b + 1);
    tables += fmt::format("\n# {}\n{}", curves_comment, table(name, band_table(band)));
    body += fmt::format(
        "    total = start = end = 0.0\n    for c in {}:\n        share = {}\n"
        "        total += share\n        start += share * c[0]\n        end += share * c[1]\n"
        "    if not ({}):\n        raise ValueError(\"outside the chart\")\n",
        name, share_formula(band, "max", "min"), inside_formula(python, band, " and "));
  }
  for (std::size_t k = 0; k < inputs; ++k)
    body += fmt::format("    u{} = {}\n", k + 1,
                        scaled_formula(python, model.inputs[k], fmt::format("x{}", k + 1)));
  const Matrix places = check_places(model);
  return fmt::format(
      "# Run this file to check it. Outside the chart the function raises ValueError.\n#\n{comments}"
      "import math\n\n{tables}\n{checks}\n\n"
      "def {name}({parameters}) -> float:\n{body}    units = sum({unit} for c in _UNITS)\n    return "
      "{value}\n\n\n"
      "if __name__ == \"__main__\":\n    for *place, value in _CHECKS:\n"
      "        assert abs({name}(*place) - value) <= 1e-5 * (abs(value) + {scale})\n",
      fmt::arg("comments", comment_lines(model, "#")), fmt::arg("tables", tables),
      fmt::arg("checks", table("_CHECKS", side_by_side(places, model(places)))),
      fmt::arg("name", function_name(model)),
      fmt::arg("parameters", joined(numbered(inputs, "x{1}: float"), ", ")), fmt::arg("body", body),
      fmt::arg("unit", unit_formula(python, model)), fmt::arg("value", value_formula(python, model, "units")),
      fmt::arg("scale", model.accuracy.full_scale.value_or(0)));
}

}  // namespace heavyspot::chart
