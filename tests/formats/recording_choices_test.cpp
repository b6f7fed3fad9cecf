#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>

#include "core/text.h"
#include "core/units.h"
#include "support/opened_recording.h"

namespace heavyspot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

double tone_at(double time_s) { return std::cos(two_pi * 25 * time_s - 1); }

std::string tone_rows(const std::string& heading, double rate_hz, double from_s, double to_s) {
  std::string text = heading + "\n";
  for (int k = 0; from_s + k / rate_hz < to_s - 1e-9; ++k)
    text += fmt::format("{:.7f},{:.7f}\n", from_s + k / rate_hz, tone_at(from_s + k / rate_hz));
  return text;
}

void expect_the_tone(const Recording& recording, double start_s, double within) {
  const auto times = recording.times_s();
  for (std::size_t c = 0; c < recording.layout().channels.size(); ++c) {
    const auto samples = recording.samples(c);
    for (std::size_t k = 40; k + 40 < samples.size(); ++k)
      ASSERT_NEAR(samples[k], tone_at(start_s + times[k]), within) << k;
  }
}

template <class... Values>
std::string bytes_of(const Values&... values) {
  return (std::string(reinterpret_cast<const char*>(&values), sizeof values) + ...);
}

/// 1000 doubles, a millisecond apart.
std::string doubles_from(double start_s, double (*value)(double)) {
  std::string bytes;
  for (int k = 0; k < 1000; ++k) bytes += bytes_of(value(start_s + k / 1000.0));
  return bytes;
}

/// A second of the tone, stamped in 2023.
std::string tdms_segment(const std::string& channel, double start_s) {
  const auto text = [](const std::string& words) { return bytes_of(static_cast<int>(words.size())) + words; };
  const std::string objects =
      bytes_of(1) + text("/'g'/'" + channel + "'") + bytes_of(20, 10, 1, 1000L, 2) + text("wf_increment") +
      bytes_of(10, 0.001) + text("wf_start_time") +
      bytes_of(0x44, static_cast<std::uint64_t>(std::ldexp(std::fmod(start_s, 1), 64)),
               3'760'000'000L + static_cast<long>(start_s));
  return "TDSm" + bytes_of(0x0E, 4713, objects.size() + 8000, objects.size()) + objects +
         doubles_from(start_s, tone_at);
}

TEST(RecordingChoices, TdmsFilesLineUpByTheirDatesAndARestartIsNamed) {
  const ScratchFolder folder;
  expect_the_tone(open_file(folder.write("a.tdms", tdms_segment("a", 0)),
                            {.with{folder.write("b.tdms", tdms_segment("b", 0.0105))}})
                      .recording,
                  0.011, 1e-4);
  EXPECT_EQ(open_bytes(tdms_segment("a", 0) + tdms_segment("a", 1)).warnings, "");
  EXPECT_THAT(open_bytes(tdms_segment("a", 0) + tdms_segment("a", 601)).warnings,
              HasSubstr("starts again after sample 1000, 600 s"));
}

TEST(RecordingChoices, EachChannelTakesTheTimeThatIsNamedAfterIt) {
  const auto variables = [](const std::string& time, const std::string& name, double start_s) {
    const auto head = [](const std::string& own) {
      return bytes_of(0, 1000, 1, 0, static_cast<int>(own.size()) + 1) + own + '\0';
    };
    return head(time) + doubles_from(start_s, [](double t) { return t; }) + head(name) +
           doubles_from(start_s, tone_at);
  };
  const ScratchFolder folder;
  const auto opened = [&](const std::string& bytes) { return open_file(folder.write("run.mat", bytes)); };
  expect_the_tone(opened(variables("time_x", "x", 0) + variables("time_y", "y", 0.01)).recording, 0.01, 1e-4);
  EXPECT_THAT(refusal([&] { return opened(variables("time", "x", 0) + variables("t", "y", 0.01)); }),
              HasSubstr("hold different times"));
}

TEST(RecordingChoices, FilesAtDifferentRatesKeepAmplitudeAndPhase) {
  const ScratchFolder folder;
  const Path slow = folder.write("probe.csv", tone_rows("time [s],x", 250, 0, 1));
  const OpenedRecording together =
      open_file(slow, {.with{folder.write("tach.csv", tone_rows("time [s],x", 1536, 0, 1))}});
  EXPECT_THAT(together.names(), ElementsAre("probe x", "tach x"));
  EXPECT_EQ(together.recording.layout().frames, 1536);
  EXPECT_EQ(together.warnings, "");
  expect_the_tone(together.recording, 0, 3e-5);

  const OpenedRecording late = open_file(
      slow, {.with{folder.write("late.csv", tone_rows("time [s],y", 1000, 0.31, 2))}, .memory_bytes = 4096});
  EXPECT_THAT(late.warnings, HasSubstr("start 0.31 s apart"));
  EXPECT_EQ(late.recording.layout().frames, 690);
  expect_the_tone(late.recording, 0.31, 3e-5);
  EXPECT_THAT(refusal([&] {
                return open_file(slow,
                                 {.with{folder.write("other.csv", tone_rows("time [s],y", 1000, 5, 6))}});
              }),
              HasSubstr("must overlap in time"));
}

TEST(RecordingChoices, FiveSamplesACycleAreInterpolatedToHalfAPercent) {
  const ScratchFolder folder;
  const Path fast = folder.write("fast.csv", tone_rows("time [s],y", 1000, 0, 1));
  expect_the_tone(open_bytes(tone_rows("time [s],x", 125, 0, 1), {.with{fast}}).recording, 0, 0.005);
}

TEST(RecordingChoices, TablesSideBySideKeepTheirOwnTimes) {
  std::string text = "t1 [s],x,t2 [ms],y\n";
  for (int k = 0; k < 1000; ++k) {
    text += fmt::format("{},{:.6f},", k / 1000.0, tone_at(k / 1000.0));
    text += k < 400 ? fmt::format("{},{:.6f}\n", k * 2.5, tone_at(k / 400.0)) : ",\n";
  }
  const OpenedRecording opened = open_bytes(text);
  EXPECT_THAT(opened.names(), ElementsAre("x", "y"));
  EXPECT_EQ(opened.recording.layout().frames, 1000);
  expect_the_tone(opened.recording, 0, 1e-5);
}

TEST(RecordingChoices, AWindowCountsFromTheFirstSample) {
  const std::string text = tone_rows("time [s],x", 1000, -0.5, 0.5);
  const Recording part = open_bytes(text, {.from_s = 0.21, .to_s = 0.7, .memory_bytes = 8192}).recording;
  EXPECT_EQ(part.layout().frames, 490);
  expect_the_tone(part, -0.29, 1e-6);
  EXPECT_THAT(refusal_to_open(text, {.from_s = 3}), HasSubstr("must start within the record"));
}

TEST(RecordingChoices, ATableTooLongToKeepGivesTheSameOnEveryPass) {
  const std::string text = tone_rows("time [s],x", 1000, 0, 1) + tone_rows("", 1000, 1.2, 2);
  const ScratchFolder folder;
  const OpenRecording opened = open_recording(folder.write("run.csv", text), {.memory_bytes = 16384});
  EXPECT_THAT(all_of(opened.warnings), HasSubstr("first 0.999 s into the record, before data row 1001"));
  for (int pass = 0; pass < 2; ++pass, opened.source->rewind()) {
    const Recording recording = record(*opened.source);
    EXPECT_EQ(recording.layout().frames, 1800);
    expect_the_tone(recording, 0, 1e-5);
  }
  EXPECT_THAT(refusal_to_open(text + tone_rows("", 1000, 0, 1), {.memory_bytes = 16384}),
              HasSubstr("backwards at data row 1801"));
  EXPECT_THAT(refusal_to_open(replace_all(text, "1.5000000,", "1.5000000,x"), {.memory_bytes = 16384}),
              HasSubstr("line 1303 "));
}

TEST(RecordingChoices, IntervalsAddUpToTime) {
  std::string text = "x,step\n";
  double time_s = 0;
  for (int k = 0; k < 2000; ++k) {
    const int step_us = 600 + k / 20;
    time_s += k > 0 ? step_us * 1e-6 : 0;
    text += fmt::format("{:.6f},{}\n", tone_at(time_s), step_us);
  }
  const OpenedRecording opened = open_bytes(text, {.interval_column = "step", .seconds_a_unit = 1e-6});
  EXPECT_THAT(opened.names(), ElementsAre("x"));
  expect_the_tone(opened.recording, 0, 1e-5);
}

TEST(RecordingChoices, SegmentsThatDoNotFollowOnAreSeparateRecordings) {
  const std::string text =
      replace_all(sample_bytes("one-time-column.lvm"), "4.0000000000000001E-02", "9.0E+1");
  EXPECT_THAT(refusal_to_open(text), HasSubstr("2 recordings here, 'segment 1' and 'segment 3'"));
  EXPECT_EQ(open_bytes(text, {.groups{"segment 1"}}).recording.layout().frames, 80);
  EXPECT_THAT(refusal_to_open(text, {.groups{"segmnt 3"}}), HasSubstr("did you mean 'segment 3'"));
}

}  // namespace
}  // namespace heavyspot
