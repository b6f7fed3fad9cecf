#include <fmt/core.h>

#include <numeric>

#include "formats/recording_file.h"
#include "signal/recording.h"
#include "timing.h"

/// For each file: the seconds to bring all of it into memory and to pass through it, its frames, and the mean
/// square of its last channel.
int main(int argc, char** argv) {
  using namespace heavyspot;
  for (int i = 1; i < argc; ++i) {
    const auto read = [&] { return record(*open_recording(argv[i]).source); };
    const double seconds = best_time([&] { static_cast<void>(read()); }, 5);
    const double pass_s = best_time([&] {
      for (const OpenRecording opened = open_recording(argv[i]); opened.source->next();) {
      }
    });
    const Recording recording = read();
    const std::vector<float> last = recording.samples(recording.layout().channels.size() - 1);
    fmt::print("{}[{}, {}, {}, {}]{}", i == 1 ? "[" : ",", seconds, pass_s, last.size(),
               std::inner_product(last.begin(), last.end(), last.begin(), 0.0) / last.size(),
               i + 1 == argc ? "]" : "");
  }
}
