#include <gmock/gmock.h>

#include <cmath>

#include "signal/channel_names.h"
#include "support/opened_recording.h"
#include "support/program.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

/// The signal of make_files.py, which pyuff, npTDMS, lvm_read, SciPy, hdf5storage and openpyxl wrote or read
/// back.
void expect_the_sample_signal(const Recording& recording, const std::string& x_name, double gain = 1) {
  const Layout& layout = recording.layout();
  ASSERT_EQ(layout.channels.size(), 2);
  ASSERT_EQ(layout.frames, 120);
  EXPECT_NEAR(layout.rate_hz.value(), 2000, 0.1);
  const std::size_t x_index = find_channel(layout, x_name);
  const auto x = recording.samples(x_index);
  const auto tach = recording.samples(1 - x_index);
  for (int k = 0; k < 120; ++k) {
    ASSERT_NEAR(x[k] / gain, 3 * std::sin(0.1 * k) + 0.5, 1e-4) << k;
    ASSERT_NEAR(tach[k] / gain, k % 20 < 3 ? 5 : 0, 1e-5) << k;
  }
}

TEST(PeerWrittenFiles, GiveTheirSamplesNamesUnitsAndRate) {
  for (const std::string name :
       {"text.uff", "binary.uff", "uneven.uff", "uneven-binary.uff", "segments.tdms", "interleaved.tdms",
        "big-endian.tdms", "daqmx.tdms", "time-stamps.tdms", "no-time-column.lvm", "one-time-column.lvm",
        "multi-time-column.lvm", "table.mat", "structs.mat", "sheets.xlsx"}) {
    for (const std::size_t memory_bytes : {1U << 20U, 1024U}) {
      SCOPED_TRACE(name);
      const Recording recording =
          open_file(sample_recordings / name, {.memory_bytes = memory_bytes}).recording;
      expect_the_sample_signal(recording, "x");
      EXPECT_EQ(recording.layout().channels[0].unit, "g");
    }
  }
  for (const std::string name : {"version-4.mat", "rows.mat", "rows-7.3.mat"}) {
    SCOPED_TRACE(name);
    expect_the_sample_signal(open_file(sample_recordings / name).recording, "x");
  }
  expect_the_sample_signal(open_file(sample_recordings / "rf64.wav").recording, "1");
  expect_the_sample_signal(open_file(sample_recordings / "eighths.flac").recording, "1", 0.125);
}

TEST(PeerWrittenFiles, WhatIsPassedOverIsNamed) {
  EXPECT_THAT(open_file(sample_recordings / "binary.uff").warnings, HasSubstr("1 function is left out"));
  EXPECT_THAT(open_file(sample_recordings / "time-stamps.tdms").warnings, HasSubstr("'notes' is left out"));
  for (const std::string name : {"rows.mat", "rows-7.3.mat"})
    EXPECT_THAT(open_file(sample_recordings / name).warnings, HasSubstr("'spectrum' (complex)"));
}

TEST(PeerWrittenFiles, ACellOfRunsNeedsItsRunAndItsIntervalsNamed) {
  for (const std::string name : {"cells.mat", "cells-7.3.mat"}) {
    const Path path = sample_recordings / name;
    EXPECT_THAT(refusal([&] { return open_file(path); }),
                HasSubstr("choose one with --variable \"runs{1}\""));
    RecordingOptions options{.groups{"runs{2}"}, .interval_column = "3"};
    EXPECT_THAT(refusal([&] { return open_file(path, options); }), HasSubstr("add --time-unit"));
    options.seconds_a_unit = 1e-6;
    expect_the_sample_signal(open_file(path, options).recording, "1");
    const Json listed = run_program({"inspect", path, "--json"}).json()["channels"];
    ASSERT_EQ(listed.size(), 6);
    EXPECT_EQ(listed[3]["group"], "runs{2}");
  }
}

TEST(Convert, EachFormatReadsBackTheSame) {
  const ScratchFolder folder;
  const std::string from = sample_recordings / "daqmx.tdms";
  for (const std::string name : {"a.csv", "a.wav", "a.uff", "text.unv"}) {
    SCOPED_TRACE(name);
    std::vector<std::string> words{"convert", from, "--output", folder.path(name)};
    if (name == "text.unv") words.emplace_back("--text");
    ASSERT_EQ(run_program(words).status, 0);
    const OpenedRecording copy = open_file(folder.path(name));
    expect_the_sample_signal(copy.recording, "x");
    EXPECT_EQ(copy.recording.layout().channels[1].unit, "V");
    EXPECT_THAT(run_program(words).err, HasSubstr("--force"));
  }
}

TEST(Convert, KeepsTheStartTimeOrSaysThatItCannot) {
  const ScratchFolder folder;
  const std::string late = folder.write("late.csv", "time [s],x\n0.25,1\n0.251,2\n0.252,4\n0.253,1\n");
  for (const char* name : {"new.csv", "new.uff"}) {
    ASSERT_EQ(run_program({"convert", late, "--output", folder.path(name)}).status, 0);
    EXPECT_DOUBLE_EQ(open_recording(folder.path(name)).start_s, 0.25) << name;
  }
  EXPECT_THAT(run_program({"convert", late, "--output", folder.path("new.wav")}).err,
              testing::HasSubstr("start-not-kept"));
}

TEST(Convert, AWavFileGetsAWholeRateAndNoGap) {
  const ScratchFolder folder;
  std::string rows = "time [s],x\n";
  for (int k = 0; k < 400; ++k)
    rows += std::to_string(k / 100.4) + "," + std::to_string(std::sin(30 * k / 100.4)) + "\n";
  const Outcome outcome =
      run_program({"convert", folder.write("a.csv", rows), "--output", folder.path("a.wav")});
  EXPECT_THAT(outcome.err, HasSubstr("even 100 Hz"));
  EXPECT_NEAR(open_file(folder.path("a.wav")).recording.samples(0)[351], std::sin(30 * 3.51), 1e-4);
  EXPECT_THAT(run_program({"convert", folder.write("b.csv", rows + "9,0\n9.01,0\n"), "--output",
                           folder.path("b.uff")})
                  .err,
              HasSubstr("samples are missing 3.9"));
  EXPECT_FALSE(std::filesystem::exists(folder.path("b.uff")));
}

}  // namespace
}  // namespace heavyspot
