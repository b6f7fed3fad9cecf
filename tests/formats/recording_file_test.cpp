#include "formats/recording_file.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <cstring>
#include <random>

#include "core/text.h"
#include "signal/channel_names.h"
#include "support/opened_recording.h"

namespace heavyspot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

double x_at(int i) { return (i % 9 - 4) * 312.625; }

/// 200 rows at 2000 Hz. The pattern's arguments: seconds, x, tach, milliseconds, row number.
std::string rows(std::string_view pattern) {
  std::string text;
  for (int i = 0; i < 200; ++i)
    text += fmt::format(fmt::runtime(pattern), i / 2000.0, x_at(i), i % 20 < 3 ? 5 : 0, i / 2.0, i);
  return text;
}

std::string with_commas(const std::string& text) { return replace_all(text, ".", ","); }

std::string as_utf16(const std::string& ascii) {
  std::string bytes;
  for (const char c : ascii) bytes += {c, '\0'};
  return bytes;
}

const std::string clean_table = "time_s,x,tach\n" + rows("{0:.4f},{1:.3f},{2}\n");

TEST(DelimitedText, EveryOrdinaryWayOfSavingGivesTheSameSamples) {
  const std::vector<std::string> files{
      clean_table,
      "\ufeff" + clean_table + "\n\n,,\n",
      "\xFF\xFE" + as_utf16(clean_table),
      as_utf16(clean_table),
      replace_all(clean_table, "\n", "\r"),
      replace_all(clean_table, "\n", ",\r\n"),
      replace_all(clean_table, ",", " , "),
      replace_all(clean_table, "-", "\u2212"),
      "sep=;\n" + with_commas(replace_all(clean_table, ",", ";")),
      "Fan 3, hall 2;;\nGain;1;1\n;;\nZeit [ms];x [\xB5m];tach [V]\r\n" +
          with_commas(rows("{3:.1f};{1:.3f};{2}\r\n")),
      "\tgroup\tgroup\nTime\tx\ttach\nms\tum\tV\n" + rows("{3}\t{1:e}\t{2}\n"),
      "t,x,tach\n[s],[um],[-]\n" + with_commas(rows("\"{0:.4f}\",\"{1:.3f}\",\"{2}\"\n")),
      "# time (s)  x (um)  tach\n" + rows("  {0:8.4f}  {1:+10.3f}  {2}\n"),
      "tach,x,time_ms\n" + rows("{2},{1},{3}\n"),
      ",t,x,tach,note\n" + rows("{4},{0},{1},{2},ok\n"),
      "Sample rate: 2 kHz\nsample,x,tach\n" + rows("{4},{1},{2}\n"),
      "when,x,tach\n" + rows("2027-01-02 23:59:{0:07.4f},{1},{2}\n"),
      "time,seconds_elapsed,x,tach\n" + rows("1798000000{3:05.1f}e6,{0},{1},{2}\n"),
      "Time,x,tach,Comment\n" + replace_all(rows("12:30:05:{0:.4f},{1},{2},\n"), ":0.", ":"),
      "Time interval:,500.00uS\n\nindex,x,tach\n" + rows("{4},{1},{2}\n"),
      "x,tach,t0 = 0s, tInc = 5.0e-04s,\n" + rows("{1},{2},,\n"),
      "Source,x,tach\nSecond,Value,Value\n" + rows("{0},{1},{2}\n"),
      "t,x,,,tach\n" + rows("{0},{1},,{0},{2}\n"),
      "in s,x,tach\n" + rows("{0},{1},{2}\n"),
      "millis,x,tach\n" + rows("{3},{1},{2}\n") + "End of data\n",
      "time_s;x;tach\n" + replace_all(with_commas(rows("{0:.4f};{1:.3f};{2}\n")), "1250", "1.250"),
  };
  for (const std::string& file : files) {
    SCOPED_TRACE(file.substr(0, 90));
    const OpenedRecording opened = open_bytes(file);
    const Layout& layout = opened.recording.layout();
    ASSERT_EQ(layout.channels.size(), 2);
    EXPECT_NEAR(layout.rate_hz.value(), 2000, 1e-3);
    const auto x = opened.recording.samples(find_channel(layout, "x"));
    ASSERT_EQ(x.size(), 200);
    for (int i = 0; i < 200; ++i) ASSERT_EQ(x[i], x_at(i));
    EXPECT_EQ(opened.warnings, "");
  }
}

TEST(DelimitedText, ColumnsWithNoNamesAreNumbered) {
  EXPECT_THAT(open_bytes(rows("{0},{1},{2}\n")).names(), ElementsAre("1", "2"));
  EXPECT_THAT(open_bytes("Fan 3\n" + rows("{1},{2}\n"), {2000}).names(), ElementsAre("1", "2"));
  EXPECT_EQ(open_bytes("0,1,2\n" + rows("{0},{1},{2}\n")).recording.layout().frames, 200);
}

TEST(DelimitedText, NamesKeepTheirLettersInEachEncoding) {
  const std::string english = "# The fan in the north hall, as it was found on the first day of the test\n";
  EXPECT_THAT(open_bytes(english + "t,x [µm],振动\n" + rows("{0},{1},{2}\n")).names(),
              ElementsAre("x [µm]", "振动"));
  EXPECT_THAT(open_bytes("t,\xB5m,y\n" + rows("{0},{1},{2}\n")).names(), ElementsAre("µm", "y"));
  EXPECT_THAT(open_bytes("Zeit;L\xFC"
                         "fter;a [m/s\xB2]\n" +
                         rows("{0};{1};{2}\n"))
                  .names(),
              ElementsAre("Lüfter", "a [m/s²]"));
}

TEST(DelimitedText, ARateIsNeverGuessed) {
  const std::string unlabelled_ms = "time,x,tach\n" + rows("{3},{1},{2}\n");
  EXPECT_THAT(refusal([&] { return open_bytes(unlabelled_ms); }),
              HasSubstr("no column gives time in a known unit"));
  EXPECT_EQ(open_bytes(unlabelled_ms, {2000}).recording.layout().rate_hz, 2000);
  EXPECT_THAT(refusal([&] { return open_bytes(clean_table, {1000}); }),
              HasSubstr("sampled at 2000 Hz, not the 1000 Hz"));
}

TEST(DelimitedText, ARateWithAThousandsMarkIsNotBelieved) {
  for (const std::string line : {"Sample rate: 5,120 Hz\n", "Abtastrate: 5.120 Hz\n", "Rate,5 120\n"}) {
    EXPECT_THAT(refusal([&] { return open_bytes(line + "x,tach\n" + rows("{1},{2}\n")); }),
                HasSubstr("give the sample rate"));
  }
  EXPECT_EQ(open_bytes("Rate: 5.120 kHz\nx,tach\n" + rows("{1},{2}\n")).recording.layout().rate_hz, 5120);
}

TEST(DelimitedText, ASensorMayBeNamedLikeAUnitOfTime) {
  EXPECT_THAT(open_bytes("time_s,S,T\n" + rows("{0},{1},{2}\n")).names(), ElementsAre("S", "T"));
}

TEST(DelimitedText, DamageIsNamedWithItsLine) {
  const auto error = [](const std::string& file) { return refusal([&] { return open_bytes(file); }); };
  for (const std::string bad : {"NaN", "inf", "#DIV/0!", "1e99", "about 3"}) {
    EXPECT_THAT(error(replace_all(clean_table, "0.0050,-937.875", "0.0050," + bad)),
                HasSubstr("run.csv: line 12 has '" + bad + "' in column 'x'"));
  }
  EXPECT_THAT(error(replace_all(clean_table, "0.0050,-937.875", "0.0050,")),
              HasSubstr("line 12 has nothing"));
  EXPECT_THAT(error(replace_all(clean_table, "\n0.0050", ",0.0050")), HasSubstr("line 11 has 6 columns"));
  EXPECT_THAT(error(clean_table + clean_table), HasSubstr("line 202"));
  EXPECT_THAT(error(with_commas(clean_table)), HasSubstr("if commas also mark decimals"));
  EXPECT_THAT(error("time_s,x,tach\n" + rows("{0},{1} um,{2}\n")), HasSubstr("unit in the heading"));
  EXPECT_THAT(error("time_s,x,tach\n" + rows("{0},({4}),{2}\n")), HasSubstr("any minus sign in front"));
  EXPECT_THAT(error("time_s,x,tach\n"), HasSubstr("no rows of numbers"));
  EXPECT_THAT(error("# run  3\n "), HasSubstr("only numbers are in comments"));
  EXPECT_THAT(error(""), HasSubstr("the file is empty"));
}

TEST(DelimitedText, AHeadingOverNoNumbersIsNamed) {
  EXPECT_THAT(open_bytes("t,x,y,tach,z\n" + rows("{0},{1},,{2},NaN\n")).warnings,
              HasSubstr("'y' and 'z' left out"));
}

TEST(DelimitedText, AnOscilloscopesSettingsBesideTheDataNameItsChannel) {
  const std::string table = replace_all(rows(",,,{0:.4f},{1},\n"), ",,,0.0010", "Source,CH2,,0.0010");
  const Channel channel =
      open_bytes(replace_all(table, ",,,0.0015", "Vertical Units,V,,0.0015")).recording.layout().channels[0];
  EXPECT_EQ(channel.name + channel.unit, "CH2V");
}

TEST(DelimitedText, ACutOffEndKeepsWhatIsWhole) {
  const OpenedRecording opened = open_bytes(clean_table + "0.1000,-62");
  EXPECT_EQ(opened.recording.layout().frames, 200);
  EXPECT_THAT(opened.warnings, HasSubstr("line 202 has nothing in column 'tach'"));
}

TEST(DelimitedText, ALongFileReadInPiecesIsWholeAndKnowsItsLines) {
  std::string file = "t,x\r\n";
  for (int i = 0; i < 60'000; ++i)
    file += fmt::format("{:.5f},{:.7f}\r\n{}", i * 1e-4, std::sin(i), i == 7 ? ",\r\n# note\r\n" : "");
  const auto x = open_bytes(file).recording.samples(0);
  ASSERT_EQ(x.size(), 60'000);
  for (int i = 0; i < 60'000; ++i) ASSERT_NEAR(x[i], std::sin(i), 1e-7);
  EXPECT_THAT(refusal([&] { return open_bytes(replace_all(file, "5.00000,", "5.00000,x")); }),
              HasSubstr("line 50004 "));
}

TEST(DelimitedText, MangledFilesAreReadOrRefusedButNeverCrash) {
  std::mt19937 random(7);
  int read = 0;
  for (int attempt = 0; attempt < 150; ++attempt) {
    std::string file = clean_table.substr(0, 20 + random() % 300);
    for (int k = 0; k < 4; ++k) file[random() % file.size()] = ",;\t \"\n\r.-e:[(#\xFF"[random() % 16];
    const std::string outcome = refusal([&] { return open_bytes(file); });
    EXPECT_TRUE(outcome == "no error" || outcome.starts_with("2 ")) << outcome;
    read += outcome == "no error" ? 1 : 0;
  }
  EXPECT_GT(read, 0);
}

/// A canonical two-channel WAV file at 8000 Hz, laid out by hand from the format's description.
template <class Sample>
std::string wav_of(const std::vector<Sample>& interleaved) {
  std::string bytes;
  const auto put = [&](auto value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); };
  const auto size = static_cast<std::uint32_t>(interleaved.size() * sizeof(Sample));
  bytes += "RIFF", put(36 + size), bytes += "WAVEfmt ", put(16);
  put(std::uint16_t{std::is_integral_v<Sample> ? 1 : 3}), put(std::uint16_t{2}), put(8000),
      put(int{16000 * sizeof(Sample)});
  put(std::uint16_t{2 * sizeof(Sample)}), put(std::uint16_t{8 * sizeof(Sample)});
  bytes += "data", put(size);
  for (const Sample sample : interleaved) put(sample);
  return bytes;
}

TEST(SoundFile, WholeNumbersAreScaledAndFloatsAreNot) {
  const Recording whole = open_bytes(wav_of<std::int16_t>({16384, -32768, -8192, 0})).recording;
  EXPECT_EQ(whole.layout().rate_hz, 8000);
  EXPECT_THAT(whole.samples(0), ElementsAre(0.5, -0.25));
  EXPECT_THAT(open_bytes(wav_of<float>({1, 250.5, 2, -3000})).recording.samples(1),
              ElementsAre(250.5, -3000));
}

TEST(SoundFile, DamageIsNamed) {
  EXPECT_THAT(refusal([] {
                return open_bytes(wav_of<float>({1, 2, 3, NAN}));
              }),
              HasSubstr("channel '2' holds NaN at 0.0001 s"));
  EXPECT_THAT(refusal([] { return open_bytes(wav_of<float>({})); }), HasSubstr("2 bad-file"));
  EXPECT_THAT(refusal([] { return open_bytes("RIFF and then nothing of use"); }),
              HasSubstr("not a sound file"));
  EXPECT_THAT(refusal([] { return open_recording("no/such.wav"); }), HasSubstr("cannot read 'no/such.wav'"));
}

}  // namespace
}  // namespace heavyspot
