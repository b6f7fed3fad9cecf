#include <gmock/gmock.h>

#include "acquire/loopback.h"
#include "support/alsa_device.h"
#include "support/made_signals.h"
#include "support/program.h"
#include "support/sample_stream.h"

// The audio tests capture through PortAudio and ALSA themselves, from a device that plays a file.
namespace heavyspot {
namespace {

using testing::HasSubstr;

constexpr double card_rate_hz = 8000;

/// What one input of the sound card makes of volts. Full scale is 2 V over `gain`.
Waveform through_card(const Waveform& volts, double gain, double late_s) {
  return ac_coupled([=](double t) { return gain / 2 * volts(t - late_s); }, 4);
}

/// The loop-back signal at 0.5 V rms, after a round trip of 0.31 s.
Waveform looped_back() {
  const std::vector<float> period = loopback_signal(40'000);
  double squares = 0;
  for (const float sample : period) squares += sample * sample;
  return [period, scale = 0.5 / std::sqrt(squares / period.size())](double t) {
    const double place = (t + 0.69) * period.size();
    const auto k = static_cast<std::size_t>(place);
    return scale * std::lerp(period[k % period.size()], period[(k + 1) % period.size()], place - k);
  };
}

TEST(Record, CapturesTwentyFourAudioChannelsExactly) {
  const ScratchFolder folder;
  std::vector<Waveform> inputs{pulses(steady_turns(1500))};
  for (int c = 2; c <= 24; ++c) inputs.push_back(sine(steady_turns(1500), 0.01 * c, 10 * c));
  plug_in_device(folder, sampled(inputs, card_rate_hz, 1.5));
  EXPECT_THAT(run_program({"devices"}).out, HasSubstr("audio:rig"));
  EXPECT_THAT(run_program({"record", "--source", "audio:none", "--output", folder.path("run.wav")}).err,
              HasSubstr("'rig'"));

  const Outcome made = run_program({"record", "--source", "audio:rig", "--rate", "8 kHz", "--inputs", "24",
                                    "--duration", "1 s", "--output", folder.path("run.wav"), "--json"});
  ASSERT_EQ(made.status, 0) << made.err;
  EXPECT_EQ(made.json()["samples"], 8000);
  EXPECT_EQ(made.json()["warnings"][0]["code"], "no-loopback");
  const Json channels = run_program({"vectors", folder.path("run.wav"), "--json"}).json()["channels"];
  for (int c = 2; c <= 24; ++c) {
    EXPECT_NEAR(channels[c - 2]["amplitude"], 0.01 * c, 1e-5);
    EXPECT_NEAR(channels[c - 2]["phase_deg"], 10 * c, 0.05);
  }
}

TEST(Record, ALoopBackUndoesGainPolarityDelayAndCoupling) {
  const ScratchFolder folder;
  const Waveform chord = looped_back();
  plug_in_device(folder, sampled({through_card(chord, 0.3, 0),
                                  through_card(chord, -0.8, 400e-6) + noise(0.002), noise(0.002)},
                                 card_rate_hz, 5.2));
  const Outcome calibrated =
      run_program({"calibrate", "--source", "audio:rig", "--rate", "8 kHz", "--inputs", "3", "--level",
                   "500 mV", "--output", folder.path("loopback.toml"), "--json"});
  ASSERT_EQ(calibrated.status, 0) << calibrated.err;
  const Json inputs = calibrated.json()["inputs"];
  ASSERT_EQ(inputs.size(), 2);
  EXPECT_EQ(inputs[1]["inverted"], true);
  EXPECT_NEAR(inputs[1]["full_scale_v"], 2.5, 0.005);
  EXPECT_NEAR(inputs[1]["delay_us"], 400, 1);
  EXPECT_NEAR(inputs[1]["highpass_hz"], 4, 0.02);

  // 0.4 V from a probe of 8 mV/um is 50 um.
  const Waveform turns = steady_turns(1200);
  const ScratchFolder later;
  plug_in_device(later, sampled({through_card(pulses(turns, 0.1, 0.002), 0.3, 0),
                                 through_card(sine(turns, 0.4, 70), -0.8, 400e-6)},
                                card_rate_hz, 3.2));
  const std::string setup = folder.write("set-up.toml", R"(source = "audio:rig"
    rate = "8 kHz"
    loopback = "loopback.toml"
    channel = [{input = 1, name = "tach", keyphase = true}, {input = 2, name = "x", sensitivity = "8 mV/um"}])");
  const Outcome made =
      run_program({"record", "--setup", setup, "--duration", "3 s", "--output", folder.path("run.wav")});
  EXPECT_EQ(made.err, "");
  const Json seen = run_program({"vectors", folder.path("run.wav"), "--json"}).json()["channels"][0];
  EXPECT_NEAR(seen["amplitude"], 50, 0.3);
  EXPECT_NEAR(seen["phase_deg"], 70, 0.5);
}

TEST(Record, ALoopBackIsRefusedIfNothingIsWiredOrAFilterIsOn) {
  const auto calibrate = [](const Waveform& input) {
    const ScratchFolder folder;
    plug_in_device(folder, sampled({input}, 4000, 5.2));
    return run_program({"calibrate", "--source", "audio:rig", "--rate", "4 kHz", "--inputs", "1", "--level",
                        "0.5 V", "--output", folder.path("loopback.toml")})
        .err;
  };
  const Waveform chord = looped_back();
  EXPECT_THAT(calibrate(noise(0.01)), HasSubstr("no input hears the signal"));
  EXPECT_THAT(calibrate([&](double t) { return std::clamp(2 * chord(t), -1.0, 1.0); }),
              HasSubstr("overloaded"));
  EXPECT_THAT(calibrate([&](double t) { return 0.3 * (chord(t) - chord(t - 0.004)); }),
              HasSubstr("low-cut filter"));
}

TEST(Record, OnlyModelBasedMethodsRefuseAudioWithoutALoopBack) {
  const ScratchFolder folder;
  const Waveform turns = steady_turns(1500);
  const auto record_as = [&](const std::string& name, double lag_deg) {
    const ScratchFolder device;
    plug_in_device(device, sampled({pulses(turns), sine(turns, 0.3, lag_deg)}, card_rate_hz, 1.2));
    return run_program({"record", "--source", "audio:rig", "--rate", "8 kHz", "--duration", "1 s", "--output",
                        folder.path(name)})
        .status;
  };
  ASSERT_EQ(record_as("found.wav", 30) + record_as("trial.wav", 90), 0);
  std::filesystem::copy("examples/single-disc/rotor.toml", folder.path("rotor.toml"));
  const std::string job = R"(conventions = {weight_angles = "against-rotation"}
    keyphase = {channel = 1, angle = 0}
    sensor = [{name = "x", channel = 2, unit = "um", position = "200 mm", angle = 0}]
    plane = [{name = "A", position = "230 mm", radius = "30 mm"}]
    run = [{name = "found", recording = "found.wav"}, {name = "trial", recording = "trial.wav", weights = {A = "1 g @ 0"}}]
  )";
  EXPECT_EQ(run_program({"balance", folder.write("trials.toml", job)}).status, 0);
  const Outcome refused =
      run_program({"balance", folder.write("model.toml", job + "method = 'run-up'\nrotor = 'rotor.toml'")});
  EXPECT_EQ(refused.status, 3);
  EXPECT_THAT(refused.err, HasSubstr("[no-loopback]"));
}

TEST(Record, SaysWhatAStreamLostAndFailsIfItBreaksOff) {
  const ScratchFolder folder;
  const auto record_from = [&](const std::string& bytes) {
    return run_program({"record", "--source", "pipe:" + folder.write("stream", bytes), "--output",
                        folder.path("run.wav"), "--force", "--json"});
  };
  const std::string bytes = counting_description() + counted_frames(0, 500) + counted_frames(600, 400);
  EXPECT_EQ(record_from(bytes + stream_message('E')).json()["lost_samples"], 100);
  const Outcome broken = record_from(bytes);
  EXPECT_EQ(broken.status, 3);
  EXPECT_THAT(broken.err, HasSubstr("The first 1.0 s are kept"));
  EXPECT_THAT(record_from("time,x\n0,1\n").err, HasSubstr("not the sample stream"));

  // A replay keeps the names and the gap.
  const Outcome again = run_program({"record", "--source", "replay:" + folder.path("run.wav"), "--duration",
                                     "0.7 s", "--output", folder.path("copy.wav"), "--json"});
  EXPECT_EQ(again.json()["lost_samples"], 100);
  EXPECT_EQ(again.json()["channels"][0]["name"], "Weg Ä");
}

}  // namespace
}  // namespace heavyspot
