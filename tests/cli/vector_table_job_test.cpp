#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/conventions.h"
#include "core/text.h"
#include "support/program.h"
#include "support/scratch_folder.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

/// A Jeffcott rotor with 2 g at 70° against rotation and 9 µm of runout, peak to peak with lagging phase.
Polar jeffcott_vector(double speed_rpm, Phasor trial_g, double gain) {
  const double r = speed_rpm / 1800;
  const Phasor response =
      gain * r * r / Phasor(1 - r * r, 0.1 * r) * (std::polar(2.0, radians(-70)) + trial_g);
  return to_meter(2.0 * (response + std::polar(4.5, 1.0)), Sense::lag);
}

/// The pattern's arguments: rpm, then amplitude and phase of each sensor, then Hz.
std::string jeffcott_rows(std::string_view pattern, Phasor trial_g) {
  std::string text;
  for (double speed = 3000; speed > 0; speed -= 20) {
    const Polar a = jeffcott_vector(speed, trial_g, 10);
    const Polar b = jeffcott_vector(speed, trial_g, -6);
    text += fmt::format(fmt::runtime(pattern), speed, a.size, a.angle_deg, b.size, b.angle_deg, speed / 60);
  }
  return text;
}

const std::string table_job = R"(
conventions = { weight_angles = "against-rotation", phase = "lag", amplitude = "peak-to-peak" }
sensor = [{ name = "inboard", unit = "um" }, { name = "outboard", unit = "um" }]
plane = [{ name = "A" }]
[[run]]
vectors = "0.csv"
speeds = ["1510 rpm", "2500 rpm"]
slow_roll_speed = "20 rpm"
[[run]]
vectors = "1.csv"
weights = { A = "1.5 g @ 0" }
)";

Outcome balance_tables(const std::string& head, std::string_view pattern,
                       const std::string& job = table_job) {
  const ScratchFolder folder;
  folder.write("0.csv", head + jeffcott_rows(pattern, 0));
  folder.write("1.csv", head + jeffcott_rows(pattern, 1.5));
  return run_program({"balance", folder.write("job.toml", job), "--json"});
}

const std::string plain_head = "rpm,inboard amplitude,inboard phase,outboard amplitude,outboard phase\n";

TEST(VectorTable, EachWayOfExportingGivesTheWeight) {
  const std::vector<std::pair<std::string, std::string>> exports{
      {plain_head, "{0},{1},{2},{3},{4}\n"},
      {"Order," + plain_head, "1,{0},{1},{2},{3},{4}\n2,{0},90,0,90,0\n"},
      {"Speed(P),Time,inboard phase,inboard 1X [um],Temp [deg C],outboard phase,outboard 1X [um]\n",
       "{0},7,{2},{1},40,{4},{3}\n"},
      {"Fan 3\n;Outboard;;;Inboard;;\nSpeed;Direct;1X Amp;1X Phase;Direct;1X Amp;1X Phase\nHz;um;um "
       "pp;deg;um;um pp;deg\n",
       "{5};99;{3};{4};99;{1};{2}\n"},
      {"Channel\tSpeed (rpm)\t1X Ampl\t1X Phase\t2X Ampl\t2X Phase\nInboard\t3100\t0.1\tBMA\t1\t2\n",
       "Inboard\t{0}\t{1}\t{2}\t1\t2\nOutboard\t{0}\t{3}\t{4}\t1\t2\n"}};
  for (const auto& [head, pattern] : exports) {
    const Outcome outcome = balance_tables(head, pattern);
    ASSERT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_NEAR(outcome.json()["corrections"][0]["mass_g"], 2, 0.002) << head;
    EXPECT_NEAR(outcome.json()["corrections"][0]["angle_deg"], 250, 0.05) << head;
  }
}

TEST(VectorTable, AHeadingsOwnUnitAndDetectorAreBelieved) {
  const Json read =
      balance_tables("rpm,inboard [mil pk],phase,outboard,phase\n", "{0},{1},{2},{3},{4}\n").json();
  EXPECT_NEAR(read["readings"][2]["amplitude"], 2 * 25.4 * jeffcott_vector(2500, 0, 10).size, 0.01);
}

TEST(VectorTable, NothingIsGuessed) {
  const auto error = [](std::string_view from, std::string_view to) {
    return balance_tables(plain_head, "{0},{1},{2},{3},{4}\n", replace_all(table_job, from, to)).out;
  };
  EXPECT_THAT(error("phase = \"lag\",", ""), HasSubstr("missing-convention"));
  EXPECT_THAT(error("speeds =", "# "), HasSubstr("say where to balance"));
  EXPECT_THAT(error("2500", "3500"), HasSubstr("no vector near 3500 rpm"));
  EXPECT_THAT(error("\"outboard\"", "\"far\""), HasSubstr("belongs to sensor 'far'"));
}

}  // namespace
}  // namespace heavyspot
