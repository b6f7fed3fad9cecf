#include "acquire/session.h"

#include <gmock/gmock.h>

#include "acquire/sources/audio.h"
#include "formats/recording_file.h"
#include "signal/tracking/vector_survey.h"
#include "support/alsa_device.h"
#include "support/live.h"
#include "support/made_signals.h"
#include "support/refusal.h"
#include "support/scratch_folder.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

TEST(LiveSession, RecordsWhatItShowsAndFollowsTheRigsControls) {
  const ScratchFolder folder;
  LiveSession session({.source = parse_source_address("rig:examples/four-disc/rig.toml"), .rate_hz = 2000});
  RigControls& rig = *session.acquisition().rig();
  rig.go_to(from_rpm(2400), 0.1);
  const auto steady = [&] {
    const auto readings = session.snapshot().readings;
    return readings && readings->speed && readings->time_s > 1.5;
  };
  ASSERT_TRUE(eventually(steady));
  session.acquisition().start_recording({folder.path("run.wav"), 0.5});
  EXPECT_THAT(refusal([&] { session.acquisition().start_recording({folder.path("other.wav")}); }),
              HasSubstr("busy-recording"));
  ASSERT_TRUE(eventually([&] { return !session.snapshot().recording->is_running; }));
  const Readings shown = *session.snapshot().readings;
  EXPECT_NEAR(rpm(*shown.speed), 2400, 3);

  const OpenRecording opened = open_recording(folder.path("run.wav"));
  EXPECT_EQ(all_of(opened.warnings), "");
  EXPECT_EQ(opened.source->layout().frames, 1000);
  const VectorSurvey survey = survey_vectors(*opened.source, {0, {}, {2}});
  EXPECT_EQ(survey.channels[0].name, "x2");
  const Polar recorded = to_meter(survey.vectors[0].first, Sense::lag);
  EXPECT_NEAR(shown.channels[2].first->size, recorded.size, 0.05 * recorded.size);
  EXPECT_NEAR(shown.channels[2].first->angle_deg, recorded.angle_deg, 3);

  rig.fit(std::vector<std::string>{"A: 3 g @ 40", "B: 5 g @ 340"});  // The opposite of what it hides
  EXPECT_TRUE(
      eventually([&] { return session.snapshot().readings->channels[2].first->size < recorded.size / 5; }));
}

TEST(AudioSource, MarksAGapAfterBeingHeldUpForLongerThanItsBuffer) {
  const ScratchFolder folder;
  plug_in_device(folder, sampled({noise(0.1)}, 8000, 1));
  const AudioInput input = open_audio({"rig", 8000, 1});
  const Packet first = input.source->read().value();
  std::this_thread::sleep_for(std::chrono::milliseconds(600));
  EXPECT_GE(input.source->read().value().first_frame, first.first_frame + first.block->frames + 4800);
}

}  // namespace
}  // namespace heavyspot
