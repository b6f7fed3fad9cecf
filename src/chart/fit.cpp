#include "chart/fit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "chart/choice.h"
#include "core/parallel.h"
#include "core/text.h"
#include "learn/radial_training.h"

namespace heavyspot::chart {
namespace {

/// The work grows as the cube of these.
constexpr Index most_searched = 240;
constexpr Index most_fitted = 800;
constexpr Index most_compact_units = 100;

void require_fittable(const Points& points) {
  if (points.inputs.cols() > learn::most_radial_inputs || points.inputs.rows() > most_points) {
    throw BadInput(
        code::too_large,
        fmt::format("there are {} points of {} inputs; the limits are {} and {}. If each column is a "
                    "curve, head it with its parameter",
                    points.inputs.rows(), points.inputs.cols(), most_points, learn::most_radial_inputs));
  }
  const auto has_three_values = [](const auto& column) { return distinct_values(column).size() >= 3; };
  if (std::none_of(points.inputs.colwise().begin(), points.inputs.colwise().end(), has_three_values)) {
    throw CannotAnswer(code::not_enough_data,
                       "a fit cannot be checked with so few points: read at least three along each curve");
  }
}

/// With the values as they are or their logarithms, whichever is likelier.
Settings first_settings(const Search& search, const Points& points) {
  const Settings guess = search.first_guess();
  Settings plain = search.tuned_afresh(guess);
  if (points.full_scale || search.transforms(guess.transforms.size()).size() == 1) return plain;
  Settings logarithmic = guess;
  logarithmic.output = {0};
  logarithmic = search.tuned_afresh(logarithmic);
  return search.surprise(logarithmic) < search.surprise(plain) ? logarithmic : plain;
}

/// A chart that reaches zero, or is drawn on a linear axis that nearly does, is read to a share of its
/// height.
std::optional<double> full_scale_of(const Vector& values, const Transform& output) {
  const double least = values.minCoeff();
  const double most = values.maxCoeff();
  if (least > 0 && (most < 10 * least || output.power == 0)) return std::nullopt;
  return most > least ? most - least : 1;
}

/// More points may show noise or detail that the searched ones did not.
Validated best_on_more_points(const Search& search, const Validator& validator, const Settings& chosen,
                              Index along) {
  Settings rougher = chosen;
  rougher.kernels[along] =
      chosen.kernels[along] == learn::Kernel::gaussian ? learn::Kernel::matern52 : learn::Kernel::matern32;
  std::array<Validated, 3> fits;
  parallel_for(fits.size(), [&](std::size_t k) {
    fits[k] = validator(k == 0 ? search.tuned_afresh(rougher) : k == 1 ? search.tuned(chosen) : chosen);
  });
  return *std::ranges::min_element(fits, {}, &Validated::doubt);
}

/// Few units are quicker, and short enough for one spreadsheet cell. They must give the same function to well
/// within its error, in the gaps too.
void use_fewer_units(Model& model, const Points& points, const Matrix& gaps) {
  Matrix places(points.inputs.rows() + gaps.rows(), points.inputs.cols());
  places << points.inputs, gaps;
  const Matrix scaled = model.scaled(places);
  const Vector targets = model.network(scaled);
  const Vector values = model.output.undo(targets);
  const double allowed = std::max(model.accuracy.points.rms / 4, 1e-6);

  constexpr double nudge = 1e-6;
  const double steepest =
      error_shares(model.output.undo(targets.array() + nudge), values, model.accuracy.full_scale)
          .cwiseAbs()
          .maxCoeff() /
      nudge;
  const learn::GrowthGoal goal{places.rows() * std::pow(allowed / steepest / 6, 2),
                               std::min(most_compact_units, points.inputs.rows() / 2)};
  auto fewer =
      learn::grow_network(model.network.kernels, model.network.centres, scaled, targets, goal).network;
  const Vector change = error_shares(model.output.undo(fewer(scaled)), values, model.accuracy.full_scale);
  if (fewer.weights.size() > 0 && fewer.weights.cwiseAbs().maxCoeff() < largest_weight &&
      change.cwiseAbs().maxCoeff() <= allowed)
    model.network = std::move(fewer);
}

void require_a_function(const Fit& fit) {
  const Vector scaled = fit.model.output(fit.points.values);
  const Vector unseen = fit.model.accuracy.full_scale
                            ? Vector(fit.points.values + *fit.model.accuracy.full_scale * fit.point_errors)
                            : Vector(fit.points.values.array() * (1 + fit.point_errors.array()));
  const double spread = (scaled.array() - scaled.mean()).matrix().norm();
  if (scaled.size() < 12 || spread == 0 || (fit.model.output(unseen) - scaled).norm() < 0.6 * spread) return;
  throw CannotAnswer(
      code::model_mismatch,
      fmt::format(
          "{} does not follow from {}: the fit misses points that it has not seen by {} % "
          "rms, most at {}. Check that point and the order of the columns, and that no curve doubles back",
          in_quotes(fit.points.output_name), list_of(fit.points.input_names),
          significant(100 * fit.model.accuracy.points.rms, 2),
          fit.model.place_words(fit.model.accuracy.points.worst_at)));
}

}  // namespace

Fit fit_chart(const Points& points, const Progress& progress, const SearchObserver& observer) {
  require_fittable(points);
  Fit fit{points, family_of(points.inputs)};
  progress("choosing the fit", 0);
  const Points searched = points.at_rows(spread_rows(fit.family, most_searched));
  const Search search(points, searched, fit.family, observer);
  const Settings start = first_settings(search, points);
  const std::optional<double> full_scale =
      points.full_scale ? points.full_scale : full_scale_of(points.values, start.output);
  Validated winner = choose_settings(search, Validator(search, searched, full_scale), start, fit.family);

  progress("fitting", 0.5);
  const std::vector<Index> rows = spread_rows(fit.family, most_fitted);
  const Points fitted = points.at_rows(rows);
  const Search wider(points, fitted, fit.family, observer);
  const Validator validator(wider, fitted, full_scale);
  if (fitted.values.size() > searched.values.size())
    winner = best_on_more_points(wider, validator, winner.settings, fit.family.along);
  fit.settings = winner.settings;
  fit.model = winner.model;
  fit.model.domain = domain_of(points.inputs, fit.family);
  fit.points_fitted = std::ssize(rows);

  Accuracy& accuracy = fit.model.accuracy;
  accuracy = {full_scale, summarise(winner.point_errors, fitted.inputs).value_or(HeldOutError{}),
              summarise(winner.curve_errors, fitted.inputs), validator.overshoot(fit.model)};
  use_fewer_units(fit.model, fitted, validator.gaps());
  fit.point_errors = error_shares(fit.model.unbounded(points.inputs), points.values, accuracy.full_scale);
  for (Index i = 0; i < fit.points_fitted; ++i) {
    double& error = fit.point_errors(rows[i]);
    if (std::abs(winner.point_errors(i)) > std::abs(error)) error = winner.point_errors(i);
  }
  fit.curve_errors.setConstant(points.values.size(), NAN);
  fit.curve_errors(rows) = winner.curve_errors;
  accuracy.points = summarise(fit.point_errors, points.inputs).value_or(accuracy.points);
  require_a_function(fit);
  return fit;
}

}  // namespace heavyspot::chart
