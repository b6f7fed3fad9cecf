// Usage: bench_first_job RECORDING.wav TABLE.csv. The key-phase is the recording's last channel.
#include <iostream>

#include "formats/json.h"
#include "formats/recording_file.h"
#include "signal/channel_names.h"
#include "signal/recording.h"
#include "signal/tracking/order_tracker.h"
#include "signal/tracking/steady_vector.h"
#include "timing.h"

int main(int /*argc*/, char** argv) {
  using namespace heavyspot;
  Recording recording = record(*open_recording(argv[1]).source);
  const std::size_t keyphase = recording.layout().channels.size() - 1;
  const TrackOptions options{keyphase, {}, channels_except(recording.layout(), {keyphase})};
  Json vectors;
  const double track_s = best_time(
      [&] {
        recording.rewind();
        const Track track = track_orders(recording, options);
        const SteadyPart part = find_steady_part(track);
        vectors.clear();
        for (std::size_t c = 0; c < keyphase; ++c) {
          const Phasor first = mean_vector(track, part.turns, c).first;
          vectors.push_back({first.real(), first.imag()});
        }
      },
      15);

  const double read_s = best_time([&] { static_cast<void>(open_recording(argv[2])); }, 15);
  const float last_value = record(*open_recording(argv[2]).source).samples(0).back();
  std::cout << Json{
      {"track_s", track_s}, {"vectors", vectors}, {"read_s", read_s}, {"last_value", last_value}};
}
