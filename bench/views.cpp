// Usage: bench_views RECORDING.wav LENGTH ROWS. Times views of the recording once it is in memory.
#include <iostream>

#include "formats/json.h"
#include "formats/recording_file.h"
#include "signal/recording.h"
#include "timing.h"
#include "views/cascade.h"
#include "views/spectra.h"

int main(int /*argc*/, char** argv) {
  using namespace heavyspot;
  constexpr std::size_t waterfall_lines = 2048;
  const views::Subject subject = views::study(
      std::make_unique<Recording>(record(*open_recording(argv[1]).source)), {.keyphase_channel = "none"});
  views::SpectrumOptions cut{.lines = std::stoul(argv[2]) / 2, .detector = Detector::rms};
  std::vector<double> spectrum;
  const double spectrum_s =
      best_time([&] { spectrum = spectra_of(subject, {}, cut).rows.back().amplitudes; }, 9);
  cut.top = subject.rate_hz() * waterfall_lines / std::stoul(argv[2]);
  cut.lines = waterfall_lines;
  views::Cascade::Row row;
  const double waterfall_s = best_time(
      [&] {
        row = cascade_of(subject, {cut, std::stoul(argv[3])}).rows.front();
      },
      9);
  std::cout << Json{{"spectrum_s", spectrum_s},
                    {"spectrum", spectrum},
                    {"waterfall_s", waterfall_s},
                    {"row", row.amplitudes.back()}};
}
