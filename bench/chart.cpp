// Fits the points in a table and evaluates the fit, and prints the times with every setting that the search
// tried.
#include <cstdio>
#include <mutex>

#include "chart/fit.h"
#include "formats/chart/points_file.h"
#include "formats/json.h"
#include "timing.h"

namespace heavyspot::chart {
namespace {

Json scaling_terms(const Scaling& scaling) {
  return {scaling.transform.power, scaling.transform.origin, scaling.offset, scaling.scale};
}

Json settings_terms(const Search& search, const Settings& settings) {
  const Model frame = search.frame(settings);
  Json terms{{"output", scaling_terms(frame.output)}, {"ridge", std::pow(10, settings.log10_ridge)}};
  for (std::size_t k = 0; k < frame.inputs.size(); ++k) {
    terms["inputs"].push_back(scaling_terms(frame.inputs[k]));
    terms["kernels"].push_back(learn::kernel_names[static_cast<std::size_t>(settings.kernels[k])]);
  }
  return terms;
}

}  // namespace
}  // namespace heavyspot::chart

int main(int /*count*/, char** words) {
  using namespace heavyspot;
  using namespace heavyspot::chart;
  const Points points = read_points(words[1]).points;
  const Matrix places = read_places(words[2], points.input_names);
  const Search search(points, points, family_of(points.inputs), {});
  Json answer;
  std::mutex noting;
  const Fit fit = fit_chart(points, {}, [&](const Settings& settings) {
    const std::scoped_lock lock(noting);
    answer["tried"].push_back(settings_terms(search, settings));
  });
  answer["chosen"] = settings_terms(search, fit.settings);
  answer["fit_seconds"] = best_time([&] { static_cast<void>(fit_chart(points)); });
  Vector values;
  answer["evaluation_seconds"] = best_time([&] { values = fit.model(places); }, 3);
  answer["first_values"] = std::vector<double>(values.begin(), values.begin() + 10000);
  std::puts(answer.dump().c_str());
}
