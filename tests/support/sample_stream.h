#pragma once

#include <string>
#include <vector>

#include "../../examples/bridges/microcontroller/heavyspot_stream.h"

// The sample stream, as the microcontroller's example bridge writes it.
namespace heavyspot {

inline std::string stream_message(char kind, const std::string& payload = "") {
  struct {
    std::string bytes;
    void write(const uint8_t* more, size_t size) { bytes.append(more, more + size); }
  } port;
  heavyspot_send(port, kind, payload.data(), payload.size());
  return port.bytes;
}

template <class Sample>
std::string stream_samples(uint64_t first_frame, const std::vector<Sample>& frames) {
  return stream_message(
      'S', std::string(reinterpret_cast<const char*>(&first_frame), 8) +
               std::string(reinterpret_cast<const char*>(frames.data()), frames.size() * sizeof(Sample)));
}

/// Two channels at 1 kHz, which `counted_frames` fills with each frame's number and its negative.
inline std::string counting_description() {
  return stream_message('D', R"({"version": 1, "rate_hz": 1000, "format": "f32",
                                 "channels": [{"name": "Weg Ä", "unit": "um"}, {"name": "tach", "unit": "V"}]})");
}

inline std::string counted_frames(uint64_t first, uint64_t count) {
  std::vector<float> frames;
  for (uint64_t k = first; k < first + count; ++k)
    frames.insert(frames.end(), {static_cast<float>(k), -static_cast<float>(k)});
  return stream_samples(first, frames);
}

}  // namespace heavyspot
