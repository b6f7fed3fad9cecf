// Sends a tach and two sensors to Heavyspot over USB, from a Teensy 4. UNTRIED ON HARDWARE.
//
//   heavyspot record --source serial:/dev/ttyACM0 --output run.wav
//
// The inputs take 0 to 3.3 V and need anti-alias filters. They are read one after another, so each later one is
// sampled late and seems early: give it a negative `delay` in the set-up, as docs/acquisition.md explains.
#include "heavyspot_stream.h"

constexpr int rate_hz = 5000;
constexpr int pins[] = {A0, A1, A2};
constexpr int channels = sizeof pins / sizeof *pins;
constexpr int frames_a_packet = 100;
constexpr unsigned packets = 16;
constexpr char description[] = R"({"version": 1, "rate_hz": 5000, "format": "i16", "channels": [
  {"name": "tach", "unit": "V", "scale": 0.000805861},
  {"name": "inboard", "unit": "V", "scale": 0.000805861},
  {"name": "outboard", "unit": "V", "scale": 0.000805861}]})";

struct Packet {
  uint64_t first_frame;
  int16_t samples[frames_a_packet][channels];
};

Packet ring[packets];
volatile unsigned filled = 0;
volatile unsigned sent = 0;
IntervalTimer timer;

// The count goes on when the ring is full and a packet is dropped, which is how Heavyspot learns of the gap.
void sample() {
  static uint64_t frame = 0;
  Packet& packet = ring[filled % packets];
  const int row = frame % frames_a_packet;
  if (row == 0) packet.first_frame = frame;
  for (int c = 0; c < channels; ++c) packet.samples[row][c] = analogRead(pins[c]);
  if (++frame % frames_a_packet == 0 && filled - sent < packets - 1) filled = filled + 1;
}

void setup() {
  Serial.begin(921600);
  analogReadResolution(12);
  timer.begin(sample, 1e6 / rate_hz);
}

void loop() {
  if (sent == filled) return;
  // Twice a second, because Heavyspot may open the port at any time.
  if (sent % 25 == 0) heavyspot_send(Serial, 'D', description, sizeof description - 1);
  heavyspot_send(Serial, 'S', &ring[sent % packets], sizeof(Packet));
  sent = sent + 1;
}
