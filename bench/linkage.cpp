// Usage: bench_linkage LINKAGE.toml
#include <iostream>

#include "app/linkage_studies.h"
#include "core/conventions.h"
#include "timing.h"

int main(int /*argc*/, char** argv) {
  using namespace heavyspot;
  using namespace heavyspot::linkage;
  LinkageFile file = load_linkage(argv[1]);
  Json out;
  for (const SearchMode mode : {SearchMode::dense, SearchMode::paper}) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
      double rms = 0;
      const double seconds = best_time(
          [&] { rms = search_sizes(file.task, file.ranges, {.mode = mode, .margin = 0, .seed = seed}).cost; },
          3);
      out[name_of(mode, search_mode_names)].push_back({{"seconds", seconds}, {"rms", rms}});
    }
  }
  for (const Law law : {Law::pd, Law::exponential_d}) {
    file.learning.laws = {law};
    Learning learning;
    Json& timed = out[name_of(law, law_names)];
    timed["seconds"] = best_time([&] { learning = simulate_linkage(file); });
    for (const TrialRecord& trial : learning.series[0].trials)
      timed["servo_errors"].push_back(trial.peak_error.servo);
  }
  std::cout << out;
}
