#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <random>

#include "acquire/acquisition.h"
#include "formats/recording_file.h"
#include "signal/recording.h"
#include "signal/tracking/vector_survey.h"
#include "support/live.h"
#include "support/made_signals.h"
#include "support/refusal.h"
#include "support/sample_stream.h"
#include "support/scratch_folder.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

RecordingState record_stream(const ScratchFolder& folder, const std::string& bytes,
                             std::optional<double> seconds = {}) {
  Acquisition acquisition({.source = parse_source_address("pipe:" + folder.write("stream", bytes))});
  acquisition.start_recording({folder.path("run.wav"), seconds});
  acquisition.start();
  EXPECT_TRUE(eventually([&] { return !acquisition.recording()->is_running; }));
  return *acquisition.recording();
}

/// The frames in a recording of `counted_frames`, having checked its names, and that each is at its own time.
std::size_t intact_frames(const std::string& path) {
  if (refusal([&] { return open_recording(path); }).find("holds no samples") != std::string::npos) return 0;
  const Recording recording = record(*open_recording(path).source);
  EXPECT_EQ(recording.layout().channels[0].name, "Weg Ä");
  EXPECT_EQ(recording.layout().channels[0].unit, "um");
  const std::vector<double> times_s = recording.times_s();
  const std::vector<float> counts = recording.samples(1);
  EXPECT_TRUE(std::ranges::equal(
      times_s, counts, [](double time_s, float count) { return std::round(1000 * time_s) == -count; }));
  return counts.size();
}

std::string draft_of(const std::string& path, pid_t writer) {
  return path + "." + std::to_string(writer) + ".part";
}

TEST(Recorder, MarksWhatTheSourceDroppedOrSentAsNoNumber) {
  const ScratchFolder folder;
  const RecordingState state = record_stream(
      folder, counting_description() + counted_frames(0, 100) + counted_frames(101, 99) +
                  stream_samples<float>(200, {1, NAN}) + counted_frames(9000, 50) + stream_message('E'));
  EXPECT_FALSE(state.fault);
  EXPECT_EQ(intact_frames(folder.path("run.wav")), 249);
  const OpenRecording opened = open_recording(folder.path("run.wav"));
  EXPECT_EQ(opened.source->layout().frames, 249);
  EXPECT_EQ(opened.source->layout().keyphase, 1);
  EXPECT_THAT(all_of(opened.warnings), HasSubstr("8.80 s of samples were lost, in 2 gaps"));
  folder.write("copied in part.wav", folder.read("run.wav").substr(0, 1500));
  EXPECT_THAT(all_of(open_recording(folder.path("copied in part.wav")).warnings), HasSubstr("cut short"));
}

TEST(Recorder, AGapOfPartOfATurnLeavesThePhaseTrue) {
  const Waveform turns = steady_turns(1470);
  Recording made = sampled({pulses(turns), sine(turns, 10, 70)}, 5000, 4, 70);
  const ScratchFolder folder;
  Recorder recorder({folder.path("run.wav")}, made.layout());
  for (std::uint64_t k = 0; const BlockPtr block = made.next(); ++k) {
    if (k % 60 != 59) recorder.push({70 * k, block});
  }
  recorder.end();
  const VectorSurvey survey = survey_vectors(*open_recording(folder.path("run.wav")).source, {0, {}, {1}});
  EXPECT_NEAR(rpm(survey.steady.speed), 1470, 0.1);
  EXPECT_NEAR(std::abs(survey.vectors[0].first - from_meter(10, 70, Sense::lag)), 0, 0.02);
}

TEST(Recorder, StopsAtItsTimeAtALongGapAndBeforeOverwriting) {
  const ScratchFolder folder;
  const std::string bytes =
      counting_description() + counted_frames(0, 700) + counted_frames(1'000'000'000'000, 5);
  EXPECT_FALSE(record_stream(folder, bytes, 0.25).fault);
  EXPECT_THAT(refusal([&] { return record_stream(folder, bytes); }), HasSubstr("it exists"));
  EXPECT_EQ(intact_frames(folder.path("run.wav")), 250);
  std::filesystem::remove(folder.path("run.wav"));
  EXPECT_THAT(record_stream(folder, bytes).fault->message, HasSubstr("in a row"));
  EXPECT_EQ(intact_frames(folder.path("run.wav")), 700);
}

TEST(Recorder, AnOlderFileStaysUntilSamplesComeToReplaceIt) {
  const ScratchFolder folder;
  const RecordRequest request{folder.write("run.wav", "older"), {}, Overwrite::allow};
  Recording made = sampled({noise(1)}, 1000, 1);
  Recorder(request, made.layout()).end();
  EXPECT_EQ(folder.read("run.wav"), "older");
  EXPECT_FALSE(std::filesystem::exists(draft_of(request.path, getpid())));
  Recorder(request, made.layout()).push({0, made.next()});
  EXPECT_EQ(open_recording(request.path).source->layout().frames, 1000);
}

TEST(Recorder, AFullDiskStopsItAndKeepsWhatWasWritten) {
  const ScratchFolder folder;
  std::string bytes = counting_description();
  for (uint64_t first = 0; first < 9000; first += 100) bytes += counted_frames(first, 100);
  Acquisition acquisition({.source = parse_source_address("pipe:" + folder.write("stream", bytes))});
  acquisition.start_recording({folder.path("run.wav")});
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{std::filesystem::file_size(draft_of(folder.path("run.wav"), getpid())) + 8 * 2050 + 3,
                     usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  acquisition.start();
  const bool has_stopped = eventually([&] { return !acquisition.recording()->is_running; });
  setrlimit(RLIMIT_FSIZE, &usual);
  ASSERT_TRUE(has_stopped);
  EXPECT_EQ(acquisition.recording()->fault->code, code::disk_full);
  EXPECT_THAT(acquisition.recording()->fault->message,
              HasSubstr("make room, and record again. The first 2.0 s are kept"));
  EXPECT_EQ(intact_frames(folder.path("run.wav")), 2000);
}

template <class Work>
pid_t in_another_process(const Work& work) {
  const pid_t child = fork();
  if (child != 0) return child;
  alarm(60);  // In case the test dies first
  work();
  _exit(1);
}

void kill_dead(pid_t child) {
  int status = 0;
  kill(child, SIGKILL);
  waitpid(child, &status, 0);
  EXPECT_EQ(WTERMSIG(status), SIGKILL);
}

// A hundred recorders run side by side in real time, each until its own moment.
TEST(Recorder, HoldsAllButTheLastSecondAfterAKillAtAHundredMoments) {
  struct Victim {
    Descriptor pipe;
    pid_t process;
    std::uint64_t frames_to_live;
  };
  const ScratchFolder folder;
  const auto file_of = [&](std::size_t i) { return folder.path(std::to_string(i) + ".wav"); };
  std::mt19937 random(7);
  std::vector<Victim> victims;
  for (std::size_t i = 0; i < 100; ++i) {
    const std::string pipe = folder.path(std::to_string(i));
    mkfifo(pipe.c_str(), 0600);
    Descriptor link(open(pipe.c_str(), O_RDWR));
    const pid_t process = in_another_process([&] {
      Acquisition acquisition({.source = parse_source_address("pipe:" + pipe)});
      acquisition.start_recording({file_of(i)});
      acquisition.start();
      pause();
    });
    std::ignore = write(link.get(), counting_description().data(), counting_description().size());
    victims.push_back({std::move(link), process, 1000 + 50 * (random() % 30)});
  }
  for (std::size_t i = 0; i < victims.size(); ++i)
    EXPECT_TRUE(
        eventually([&] { return std::filesystem::exists(draft_of(file_of(i), victims[i].process)); }));
  for (std::uint64_t sent = 50; sent <= 2500; sent += 50) {
    const std::string bytes = counted_frames(sent - 50, 50);
    for (const Victim& victim : victims) {
      if (sent <= victim.frames_to_live) std::ignore = write(victim.pipe.get(), bytes.data(), bytes.size());
      if (sent == victim.frames_to_live) kill_dead(victim.process);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  for (std::size_t i = 0; i < victims.size(); ++i) {
    EXPECT_GT(intact_frames(file_of(i)) + 1000, victims[i].frames_to_live);
    EXPECT_THAT(all_of(open_recording(file_of(i)).warnings), HasSubstr("recording-cut-short"));
  }
}

// This writer does nothing else, so most kills land within a write or between the samples and their count.
TEST(Recorder, IsReadableAfterAKillInTheMiddleOfWriting) {
  std::mt19937 random(8);
  for (int round = 0; round < 100; ++round) {
    const ScratchFolder folder;
    const pid_t writer = in_another_process([&] {
      CaptureWriter file(folder.path("run.wav"), {{{"Weg Ä", "um"}, {"tach", "V"}}, 1000}, Overwrite::refuse);
      Block block(2, 3);
      for (std::uint64_t lost = 0; file.frames() < 20'000; lost = (lost + 1) % 3) {
        for (std::size_t k = 0; k < 3; ++k)
          block.channel(1)[k] = -static_cast<float>(file.frames() + lost + k);
        file.write(lost, block, 3);
      }
      pause();
    });
    while (!std::filesystem::exists(folder.path("run.wav"))) std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 1000));
    kill_dead(writer);
    EXPECT_EQ(intact_frames(folder.path("run.wav")) % 3, 0);
  }
}

}  // namespace
}  // namespace heavyspot
