#include <gmock/gmock.h>

#include "chart/known_charts.h"
#include "support/refusal.h"

namespace heavyspot::chart {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

bool has_value(const Model& model, std::initializer_list<double> place) {
  return !std::isnan(model(Matrix{place})(0));
}

TEST(ChartFit, FindsTheRootInTheDynamicFactorWithNoHint) {
  const KnownChart chart = dynamic_factor_chart();
  const Model model = fit_chart(chart.points()).model;
  EXPECT_EQ(model.inputs[0].transform, Transform{0.5});
  EXPECT_LT(chart.worst_error(model, 0), 5e-5);
  EXPECT_LT(chart.worst_error(model, 0.5), 5e-4);
  EXPECT_THAT(model.warnings(), testing::IsEmpty());
}

TEST(ChartFit, ChartsOfOtherShapesAreWithinTheirStatedErrors) {
  const std::vector<std::pair<KnownChart, double>> cases{
      {friction_chart(), 0.005},      {resonance_chart(), 0.001}, {bearing_life_chart(), 1e-4},
      {effectiveness_chart(), 0.001}, {waves_chart(), 0.001},     {fatigue_chart(), 0.02}};
  for (const auto& [chart, allowed] : cases) {
    const Model model = fit_chart(chart.points()).model;
    const double worst = std::max(chart.worst_error(model, 0), chart.worst_error(model, 0.5));
    EXPECT_LT(worst, allowed) << chart.name;
    EXPECT_LT(worst, 1e-4 + std::max(model.accuracy.points.worst,
                                     model.accuracy.curves.value_or(HeldOutError{}).worst))
        << chart.name;
  }
}

TEST(ChartFit, SmoothsReadingNoiseAndReportsIt) {
  KnownChart chart = dynamic_factor_chart();
  for (const int count : {21, 45}) {
    chart.count = count;
    const Model model = fit_chart(chart.points(0.002)).model;
    EXPECT_LT(chart.worst_error(model, 0.5), 0.0035);
    EXPECT_NEAR(model.accuracy.points.rms, 0.002, 4e-4);
  }
}

TEST(ChartFit, NeitherACurveReadTwiceNorASpikeInItsFirstStepHidesAnError) {
  const KnownChart twice{
      "read twice",
      [](double x, double) { return 1 / std::hypot(1 - x * x, 0.3 * x); },
      [](double share, double) { return 0.2 + std::floor(8.5 * share + 0.01) / 4 + 0.02 * share; },
      {1},
      18};
  const KnownChart hump{"hump", [](double x, double) { return 1 + x * std::exp(-x); }, evenly(0, 10), {1}, 6};
  for (const KnownChart& chart : {twice, hump}) {
    Points points = chart.points(0.002);
    points.input_names.pop_back();
    points.inputs.conservativeResize(Eigen::NoChange, 1);
    const Model model = fit_chart(points).model;
    const Vector places = Vector::LinSpaced(400, points.inputs.minCoeff(), points.inputs.maxCoeff());
    const Vector truth = places.unaryExpr([&](double x) { return chart.value(x, 1); });
    const double worst =
        error_shares(model.unbounded(places), truth, model.accuracy.full_scale).cwiseAbs().maxCoeff();
    // No point shows the top of the hump, which is 0.1 above a smooth curve through them.
    EXPECT_LT(worst, std::max(3 * model.accuracy.points.worst, 0.15)) << chart.name;
  }
}

TEST(ChartFit, TheDomainFollowsTheCurvesEnds) {
  const Points points = dynamic_factor_chart().points();
  const Model model = fit_chart(points).model;
  EXPECT_TRUE(model(points.inputs).allFinite());
  EXPECT_TRUE(has_value(model, {17.9, 11.5}));
  EXPECT_FALSE(has_value(model, {17.92, 11.5}));
  EXPECT_FALSE(has_value(model, {30, 12}));
  EXPECT_FALSE(has_value(model, {-1e-6, 8}));
  EXPECT_FALSE(has_value(model, {5, 12.001}));
  EXPECT_FALSE(has_value(model, {NAN, 8}));
}

TEST(ChartFit, ACurveOutOfPlaceIsCaughtThoughEveryPointFits) {
  Points points = dynamic_factor_chart().points();
  points.values.segment(3 * 21, 21) *= 1.1;
  const Model model = fit_chart(points).model;
  EXPECT_LT(model.accuracy.points.worst, 0.005);
  EXPECT_THAT(all_of(model.warnings()), HasSubstr("curves-far-apart"));
}

TEST(ChartFit, NamesAMistypedPointAndRefusesWhatIsNoFunction) {
  Points points = dynamic_factor_chart().points();
  points.values(4) *= 1.08;
  EXPECT_THAT(all_of(fit_chart(points).model.warnings()), HasSubstr("at x 10, p 6: check it"));
  const Points merged{{"x"}, "y", points.inputs.col(0), points.values.reverse()};
  EXPECT_THAT(refusal([&] { return fit_chart(merged); }), StartsWith("3 model-mismatch"));
  EXPECT_THAT(refusal([&] { return fit_chart(points.at_rows({0, 1})); }), StartsWith("3 not-enough-data"));
}

TEST(ChartFit, TakesOneCurveAFlatOneAndTwoCurves) {
  const Vector x = Vector::LinSpaced(12, 0, 1);
  const Model arc = fit_chart({{"x"}, "y", x, (1 - x.array().square()).sqrt()}).model;
  EXPECT_NEAR(arc(Matrix{{0.98}})(0), std::sqrt(1 - 0.98 * 0.98), 5e-4);
  EXPECT_NEAR(fit_chart({{"x"}, "y", x, Vector::Constant(12, 7)}).model(Matrix{{0.3}})(0), 7, 1e-12);
  KnownChart two = dynamic_factor_chart();
  two.parameters = {8, 9};
  const Model model = fit_chart(two.points()).model;
  EXPECT_LT(two.worst_error(model, 0.5), 0.005);
  EXPECT_THAT(all_of(model.warnings()), HasSubstr("with two curves"));
}

TEST(ChartFit, TakesSheetsOfCurvesAndScatteredPoints) {
  const auto formula = [](const Matrix& at) -> Vector {
    return at.col(0).array().sqrt() * at.col(1).array() + at.col(2).array().log() + 1;
  };
  Matrix sheets(8 * 4 * 3, 3);
  Matrix scattered(80, 3);
  for (int i = 0; i < sheets.rows(); ++i) {
    const int curve = i / 8 % 4;
    const int sheet = i / 32;
    sheets.row(i) << i % 8 * (1 + sheet), 1 + curve + 0.5 * sheet,
        1 << sheet;  // Each sheet has curves of its own.
  }
  for (int i = 0; i < scattered.rows(); ++i)
    scattered.row(i) << 9 * std::fmod(0.8192 * i, 1), 1 + 4 * std::fmod(0.671 * i, 1),
        1 + 3 * std::fmod(0.5497 * i, 1);
  for (const Matrix& inputs : {sheets, scattered}) {
    const Model model = fit_chart({{"a", "b", "c"}, "y", inputs, formula(inputs)}).model;
    const Matrix place{{4.4, 2.7, 2.9}};
    EXPECT_NEAR(model(place)(0) / formula(place)(0), 1, 0.01);
    EXPECT_TRUE(model(inputs).allFinite());
    EXPECT_FALSE(has_value(model, {12, 2, 1.2}));
  }
}

}  // namespace
}  // namespace heavyspot::chart
