#include "chart/validation.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "learn/radial_smoother.h"

namespace heavyspot::chart {
namespace {

constexpr double no_fit = 1e3;
/// A curve may truly turn within its last step by this share.
constexpr double least_swing = 0.01;

/// A curve's rows, with those that are as good as one place together: a curve that was read twice would
/// otherwise vouch for itself.
std::vector<std::vector<Index>> places_along(const std::vector<Index>& rows, const Points& points,
                                             Index along) {
  const auto step_to = [&](Index i) {
    return i > 0 && i < std::ssize(rows) ? points.inputs(rows[i], along) - points.inputs(rows[i - 1], along)
                                         : 0;
  };
  std::vector<std::vector<Index>> places;
  for (Index i = 0; i < std::ssize(rows); ++i) {
    const double before = std::max(step_to(i - 2), step_to(i - 1));
    const double after = std::max(step_to(i + 1), step_to(i + 2));
    const double beside =
        before > 0 && after > 0 ? std::min(before, after) : std::max(step_to(i - 1), step_to(i + 1));
    if (i == 0 || step_to(i) >= 0.1 * beside) places.emplace_back();
    places.back().push_back(rows[i]);
  }
  return places;
}

/// The model never reaches past a curve's ends, so those stay in. Points of several curves at the same x go
/// together, as each would give away the others.
Vector misses_of_points(const learn::RadialSmoother& smoother, const Points& points, const Family& family,
                        double ridge) {
  std::map<double, std::vector<Index>> together;
  for (const auto& rows : family.curves) {
    const std::size_t ends = family.is_scattered ? 0 : 1;
    const auto places = places_along(rows, points, family.along);
    for (std::size_t i = ends; i + ends < places.size(); ++i) {
      std::vector<Index>& fold = together[points.inputs(places[i].front(), family.along)];
      fold.insert(fold.end(), places[i].begin(), places[i].end());
    }
  }
  Vector misses = ridge * smoother.network().weights;
  for (const auto& [x, rows] : together) misses(rows) = smoother.misses_without(rows);
  return misses;
}

/// Nothing is left out in a curve's first or last step, where a transform can hide a spike. So the error at
/// an end is at least how far the fit swings, within that step, beyond both its sides.
void add_swings_at_ends(const Model& model, const Points& points, const Family& family,
                        std::optional<double> full_scale, Vector& errors) {
  const Vector shares{{0, 0.02, 0.15, 0.5, 1}};
  for (const auto& rows : family.curves) {
    const auto places = places_along(rows, points, family.along);
    if (places.size() < 2) continue;
    for (const auto& [end, inner] :
         {std::pair(rows.front(), places[1].front()), std::pair(rows.back(), places.end()[-2].back())}) {
      Matrix probes = points.inputs.row(end).replicate(shares.size(), 1);
      probes.col(family.along) +=
          shares * (points.inputs(inner, family.along) - points.inputs(end, family.along));
      const Vector values = model.unbounded(probes);
      const auto [least, most] = std::minmax({values(0), values(shares.size() - 1)});
      const double swing =
          error_shares(values, values.cwiseMax(least).cwiseMin(most), full_scale).cwiseAbs().maxCoeff();
      if (swing > std::max(std::abs(errors(end)), least_swing)) errors(end) = swing;
    }
  }
}

Matrix as_rows(const std::vector<Vector>& places, Index inputs) {
  Matrix rows(places.size(), inputs);
  for (Index i = 0; i < rows.rows(); ++i) rows.row(i) = places[i];
  return rows;
}

}  // namespace

Validator::Validator(const Search& search, const Points& points, std::optional<double> full_scale)
    : search_(search), points_(points), family_(family_of(points.inputs)), full_scale_(full_scale) {
  if (!family_.is_scattered) add_folds();
  add_gaps();
}

void Validator::add_folds() {
  // A transform can stretch the first or last step until anything fits there. Only reaching the ends from the
  // other points shows it, and they must all go at once, as neighbours often share them.
  for (const bool is_start : {true, false}) {
    Fold ends{Fold::Kind::ends};
    for (const auto& rows : family_.curves) {
      const auto places = places_along(rows, points_, family_.along);
      const std::vector<Index>& end = is_start ? places.front() : places.back();
      if (places.size() > 2) ends.rows.insert(ends.rows.end(), end.begin(), end.end());
    }
    ends.counts.setOnes(std::ssize(ends.rows));
    if (!ends.rows.empty()) folds_.push_back(std::move(ends));
  }
  // Likewise every curve that shares a value of one parameter goes at once.
  for (const Index k : family_.across) {
    const std::vector<double> levels = distinct_values(points_.inputs.col(k));
    for (std::size_t level = 0; level < levels.size() && levels.size() > 2; ++level) {
      const bool is_outer = level == 0 || level + 1 == levels.size();
      Fold fold{is_outer ? Fold::Kind::outer_curve : Fold::Kind::inner_curve};
      std::vector<Index> kept;
      for (Index row = 0; row < points_.values.size(); ++row)
        (points_.inputs(row, k) == levels[level] ? fold.rows : kept).push_back(row);
      const Matrix rest = points_.inputs(kept, Eigen::all);
      Matrix unseen = points_.inputs(fold.rows, Eigen::all);
      if (is_outer) unseen.col(k).setConstant(levels[level == 0 ? 1 : level - 1]);
      fold.counts = domain_of(rest, family_of(rest)).holds(unseen);
      folds_.push_back(std::move(fold));
    }
  }
}

void Validator::add_gaps() {
  const Matrix& inputs = points_.inputs;
  std::vector<Vector> middles;
  for (const auto& rows : family_.curves) {
    for (std::size_t i = 1; i < rows.size(); ++i)
      middles.emplace_back((inputs.row(rows[i - 1]) + inputs.row(rows[i])) / 2);
  }
  const Domain domain = domain_of(inputs, family_);
  std::array<std::vector<Vector>, 2> sides;
  for (const Index k : family_.across) {
    const std::vector<double> levels = distinct_values(inputs.col(k));
    Matrix beside = inputs;
    for (double& level : beside.col(k))
      level = level < levels.back() ? *std::ranges::upper_bound(levels, level) : NAN;
    const auto is_inside = domain.holds(beside);
    for (Index row = 0; row < inputs.rows(); ++row) {
      if (!is_inside(row)) continue;
      sides[0].emplace_back(inputs.row(row));
      sides[1].emplace_back(beside.row(row));
      middles.emplace_back((sides[0].back() + sides[1].back()) / 2);
    }
  }
  gaps_ = as_rows(middles, inputs.cols());
  sides_ = {as_rows(sides[0], inputs.cols()), as_rows(sides[1], inputs.cols())};
}

Validated Validator::operator()(const Settings& settings) const {
  Validated result{settings, search_.frame(settings)};
  Model& model = result.model;
  const double ridge = std::pow(10, settings.log10_ridge);
  const Vector& values = points_.values;
  const Vector targets = model.output(values);
  const learn::RadialSmoother smoother(settings.kernels, model.scaled(points_.inputs), targets, ridge);
  if (!smoother.is_solved()) return result;
  model.network = smoother.network();
  result.point_errors = error_shares(
      model.output.undo(targets - misses_of_points(smoother, points_, family_, ridge)), values, full_scale_);

  if (!family_.is_scattered) add_swings_at_ends(model, points_, family_, full_scale_, result.point_errors);

  result.curve_errors.setConstant(values.size(), NAN);
  std::array<double, 3> squares{};
  std::array<double, 3> counts{};
  for (const auto& [kind, rows, is_fair] : folds_) {
    const Vector errors = error_shares(model.output.undo(targets(rows) - smoother.misses_without(rows)),
                                       values(rows), full_scale_);
    for (Index i = 0; i < errors.size(); ++i) {
      if (!is_fair(i)) continue;
      // An extrapolation that goes wild is no worse than one that is merely useless.
      squares[static_cast<int>(kind)] += std::min(errors(i) * errors(i), 1.0);
      ++counts[static_cast<int>(kind)];
      double& worst = result.curve_errors(rows[i]);
      if (kind == Fold::Kind::inner_curve && !(std::abs(worst) > std::abs(errors(i)))) worst = errors(i);
    }
  }
  const auto rms = [&](Fold::Kind kind) {
    return std::sqrt(squares[static_cast<int>(kind)] / std::max(counts[static_cast<int>(kind)], 1.0));
  };

  // Leaving something out doubles a gap, which at least quadruples the error; to reach past an end is harder
  // again.
  const double along =
      1e-7 + result.point_errors.norm() / std::sqrt(values.size()) + rms(Fold::Kind::ends) / 8;
  const double across = rms(Fold::Kind::inner_curve) / 4 + rms(Fold::Kind::outer_curve) / 32;
  const double range = values.maxCoeff() - values.minCoeff();
  const bool is_tame =
      model.network.weights.cwiseAbs().maxCoeff() < largest_weight &&
      ((model.unbounded(gaps_).array() - values.mean()).abs() <= 2 * range + 1e-9 * std::abs(values.mean()))
          .all();
  result.doubt = std::log(along + across) + std::log(along) / 4 + (is_tame ? 0 : no_fit);
  return result;
}

double Validator::overshoot(const Model& model) const {
  if (sides_[0].rows() == 0) return 0;
  const Vector middle = model.unbounded(gaps_.bottomRows(sides_[0].rows()));
  const Vector one = model.unbounded(sides_[0]);
  const Vector other = model.unbounded(sides_[1]);
  return error_shares(middle, middle.cwiseMax(one.cwiseMin(other)).cwiseMin(one.cwiseMax(other)), full_scale_)
      .cwiseAbs()
      .maxCoeff();
}

Vector error_shares(const Vector& fitted, const Vector& values, std::optional<double> full_scale) {
  const Vector shares =
      full_scale ? Vector((fitted - values) / *full_scale) : Vector(fitted.cwiseQuotient(values).array() - 1);
  return shares.unaryExpr([](double share) { return std::abs(share) < no_fit ? share : no_fit; });
}

std::optional<HeldOutError> summarise(const Vector& errors, const Matrix& places) {
  const Index count = errors.array().isFinite().count();
  if (count == 0) return std::nullopt;
  const Vector sizes = errors.array().isFinite().select(errors.cwiseAbs(), 0);
  Index worst = 0;
  sizes.maxCoeff(&worst);
  return HeldOutError{sizes.norm() / std::sqrt(count), sizes(worst), places.row(worst)};
}

}  // namespace heavyspot::chart
