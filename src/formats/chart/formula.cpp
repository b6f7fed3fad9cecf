#include "formats/chart/formula.h"

#include <fmt/format.h>

#include <cmath>

#include "core/text.h"

namespace heavyspot::chart {

namespace {

template <class... Arguments>
std::string call_of(const std::string& pattern, const Arguments&... arguments) {
  return fmt::format(fmt::runtime(pattern), arguments...);
}

}  // namespace

std::string literal(double value) {
  return std::signbit(value) ? fmt::format("({})", value) : fmt::format("{}", value);
}

std::string scaled_formula(const Syntax& syntax, const Scaling& scaling, const std::string& variable) {
  const auto [power, origin] = scaling.transform;
  const std::string distance =
      call_of(syntax.abs, origin == 0 ? variable : variable + " - " + literal(origin));
  const std::string image = power == 1   ? variable
                            : power == 0 ? call_of(syntax.log, distance)
                                         : call_of(syntax.pow, distance, literal(power));
  return fmt::format("({} - {}) * {}", image, literal(scaling.offset), literal(scaling.scale));
}

std::string response_formula(const Syntax& syntax, const learn::Kernels& kernels,
                             const std::vector<std::string>& differences) {
  using learn::Kernel;
  std::string factors;
  std::vector<std::string> exponents;
  for (std::size_t k = 0; k < kernels.size(); ++k) {
    const std::string square = call_of(syntax.pow, differences[k], 2);
    const std::string distance = call_of(syntax.abs, differences[k]);
    exponents.push_back(kernels[k] == Kernel::gaussian ? square : distance);
    if (kernels[k] == Kernel::matern52) factors += fmt::format("(1 + {} + {} / 3) * ", distance, square);
    if (kernels[k] == Kernel::matern32) factors += fmt::format("(1 + {}) * ", distance);
  }
  return factors + call_of(syntax.exp, fmt::format("-({})", fmt::join(exponents, " + ")));
}

std::string value_formula(const Syntax& syntax, const Model& model, const std::string& sum) {
  const auto [power, origin] = model.output.transform;
  std::string image = fmt::format("({} + {}) / {} + {}", sum, literal(model.network.bias),
                                  literal(model.output.scale), literal(model.output.offset));
  if (power == 1) return image;
  return (power == 0 ? call_of(syntax.exp, image) : call_of(syntax.pow, image, literal(1 / power))) +
         (origin == 0 ? "" : " + " + literal(origin));
}

std::vector<std::string> band_conditions(const Syntax& syntax, const std::string& x, const std::string& total,
                                         const std::string& start, const std::string& end) {
  const std::string slack = fmt::format("{} * {}", edge_slack, call_of(syntax.abs, x));
  return {fmt::format("{} >= {}", total, 1 - edge_slack), fmt::format("{} + {} >= {}", x, slack, start),
          fmt::format("{} - {} <= {}", x, slack, end)};
}

Matrix check_places(const Model& model) {
  const Band& band = model.domain.bands.front();
  Matrix places = model.accuracy.points.worst_at.transpose().replicate(5, 1);
  for (Index row = 1; row < places.rows(); ++row) {
    const CurveEnds& curve = band.curves[(band.curves.size() - 1) * (row - 1) / 3];
    places(row, band.along) = std::lerp(curve.start, curve.end, 0.2 * row);
    for (std::size_t k = 0; k < band.across.size(); ++k) places(row, band.across[k]) = curve.hats[k].at;
  }
  const auto is_inside = model.domain.holds(places);
  std::vector<Index> rows;
  for (Index row = 0; row < places.rows(); ++row) {
    if (is_inside(row)) rows.push_back(row);
  }
  return places(rows, Eigen::all);
}

std::vector<std::string> description_of(const Model& model) {
  const Accuracy& accuracy = model.accuracy;
  const auto worst = [&](const HeldOutError& error, const char* what) {
    return fmt::format("With {} left out of the fit, it was at worst {} % of {} off.", what,
                       significant(100 * error.worst, 2), accuracy.full_scale ? "full scale" : "the value");
  };
  std::vector<std::string> lines{fmt::format("{} from {}, fitted to a chart by Heavyspot.",
                                             in_quotes(model.output.name), list_of(model.input_names())),
                                 worst(accuracy.points, "each point")};
  if (accuracy.curves) lines.push_back(worst(*accuracy.curves, "each inner curve"));
  return lines;
}

}  // namespace heavyspot::chart
