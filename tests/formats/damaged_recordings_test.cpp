#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "core/text.h"
#include "support/opened_recording.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

const std::vector<std::string> cuttable_samples{
    "text.uff",         "binary.uff", "uneven.uff", "segments.tdms", "daqmx.tdms",
    "interleaved.tdms", "rf64.wav",   "table.mat",  "version-4.mat", "multi-time-column.lvm"};

TEST(DamagedRecording, ACutFileGivesTheStartOfWhatItHeldOrIsRefused) {
  const ScratchFolder folder;
  for (const std::string& name : cuttable_samples) {
    const std::string bytes = sample_bytes(name);
    const auto whole = open_bytes(bytes).recording.samples(0);
    int read = 0;
    for (std::size_t size = 7; size < bytes.size(); size += bytes.size() / 23) {
      SCOPED_TRACE(name + " cut to " + std::to_string(size));
      const std::string outcome = refusal([&] {
        const auto part =
            record(*open_recording(folder.write(name, bytes.substr(0, size))).source).samples(0);
        // A text line that is cut within its last number cannot be told from a whole one.
        EXPECT_TRUE(std::equal(part.begin(), part.end() - 1, whole.begin()));
        ++read;
      });
      EXPECT_TRUE(outcome == "no error" || outcome.starts_with("2 ")) << outcome;
    }
    EXPECT_GT(read, 4) << name;
  }
}

TEST(DamagedRecording, WhatIsMissingIsSaid) {
  const auto without_end = [](const std::string& name, std::size_t bytes) {
    const std::string whole = sample_bytes(name);
    return open_bytes(whole.substr(0, whole.size() - bytes)).warnings;
  };
  EXPECT_THAT(without_end("rf64.wav", 83),
              HasSubstr("the first 109 of its 120 samples are there, and 11 are missing"));
  EXPECT_THAT(without_end("interleaved.tdms", 83),
              HasSubstr("'tach' is cut short: the first 109 of its 120"));
  EXPECT_THAT(without_end("binary.uff", 200), HasSubstr("'tach' is cut short"));
  EXPECT_THAT(without_end("text.uff", 400), HasSubstr("only the first"));
  EXPECT_THAT(without_end("multi-time-column.lvm", 16), HasSubstr("stops within line"));
}

TEST(DamagedRecording, AHeaderThatClaimsFarTooMuchIsRefused) {
  const auto with_word = [](const std::string& name, std::size_t at) {
    return sample_bytes(name).replace(at, 4, "\xF0\xFF\xFF\x6F");
  };
  for (const std::string& bytes :
       {with_word("rf64.wav", 28), with_word("segments.tdms", 12), with_word("table.mat", 132),
        with_word("table.mat", 160), with_word("version-4.mat", 4),
        replace_all(sample_bytes("text.uff"), "       120", "2000000000"),
        replace_all(sample_bytes("binary.uff"), "       120", "2000000000")}) {
    EXPECT_THAT(refusal_to_open(bytes),
                testing::AllOf(StartsWith("2 bad-file"), HasSubstr("its header claims")));
  }
}

TEST(DamagedRecording, AWavFileWhoseLengthWasNeverWrittenIsReadToItsEnd) {
  const std::string samples = sample_bytes("rf64.wav").substr(104);
  const std::string head(
      "RIFF\x24\0\0\0WAVEfmt \x10\0\0\0\3\0\2\0\xD0\7\0\0\x80\x3E\0\0\x08\0\x20\0data\0\0\0\0", 44);
  const OpenedRecording opened = open_bytes(head + samples);
  EXPECT_EQ(opened.recording.samples(0), open_file(sample_recordings / "rf64.wav").recording.samples(0));
  EXPECT_THAT(opened.warnings, HasSubstr("read to its end"));
}

TEST(DamagedRecording, NaNIsNamedWithItsPlaceAndCanBeLeftOut) {
  const std::string bytes = replace_all(sample_bytes("no-time-column.lvm"), "\t3,024413\t", "\tNaN\t");
  EXPECT_THAT(refusal_to_open(bytes), HasSubstr("channel 'x' holds NaN at 0.0050 s"));
  EXPECT_EQ(open_bytes(bytes, {.from_s = 0.01}).recording.layout().frames, 100);
  EXPECT_EQ(open_bytes(bytes, {.only{"tach"}}).recording.layout().frames, 120);
  EXPECT_THAT(refusal_to_open(replace_all(bytes, "\tNaN\t", "\t\t")),
              HasSubstr("'x' or its time has an empty cell"));
}

TEST(DamagedRecording, ChangedBytesAreReadOrRefusedButNeverCrash) {
  const ScratchFolder folder;
  std::mt19937 random(11);
  std::vector<std::string> names = cuttable_samples;
  names.insert(names.end(), {"structs.mat", "rows.mat", "sheets.xlsx"});
  for (const std::string& name : names) {
    for (int attempt = 0; attempt < 30; ++attempt) {
      std::string bytes = sample_bytes(name);
      for (int k = 0; k < 3; ++k)
        bytes[random() % std::min<std::size_t>(bytes.size(), 800)] ^= 1 << (random() % 8);
      const std::string outcome =
          refusal([&] { return record(*open_recording(folder.write(name, bytes)).source); });
      EXPECT_TRUE(outcome == "no error" || outcome.starts_with("2 ")) << name << ": " << outcome;
    }
  }
}

}  // namespace
}  // namespace heavyspot
