#include <gmock/gmock.h>

#include "core/text.h"
#include "formats/files.h"
#include "support/program.h"
#include "support/scratch_folder.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class LinkageCommands : public testing::Test {
 protected:
  const std::string paper = "examples/linkage/paper.toml";
  const std::string dispenser = "examples/linkage/dispenser.toml";
  ScratchFolder folder;

  static Json answer(std::vector<std::string> words) {
    words.insert(words.begin(), "linkage");
    words.emplace_back("--json");
    return run_program(words).json();
  }
  [[nodiscard]] std::string edited(const std::string& from, const std::string& to) const {
    return folder.write("edited.toml", replace_all(read_text(paper), from, to));
  }
  [[nodiscard]] Json with_points(const std::string& table, const std::string& keys = "") const {
    folder.write("path.csv", table);
    return answer({"analyse", edited("circle = ", keys + "\npoints = \"path.csv\" #")});
  }
};

TEST_F(LinkageCommands, AnalysisWritesItsCamAndAnimationAndReplacesNoTable) {
  const std::vector<std::string> words{"linkage",
                                       "analyse",
                                       paper,
                                       "--cam",
                                       folder.path("cam.csv"),
                                       "--animation",
                                       folder.path("a.svg"),
                                       "--plot",
                                       folder.path("p.svg"),
                                       "--csv",
                                       folder.path("m.csv")};
  const Outcome outcome = run_program(words);
  EXPECT_THAT(outcome.out, testing::ContainsRegex("Servo acceleration +rad/s2 +-1.37 +5.14 +1.58"));
  EXPECT_THAT(outcome.err, HasSubstr("poor-transmission"));
  // At 0° the slope is 0.845517 / (π/2), and the curvature 0.128113 / (π/2)² for each radian.
  EXPECT_THAT(folder.read("cam.csv"),
              testing::ContainsRegex(
                  "^crank_deg,servo_deg,slope,curvature_per_deg\n0,-15.896[0-9]*,0.5382[0-9]*,0.000906"));
  EXPECT_THAT(folder.read("a.svg"), HasSubstr("dur='4.000s'"));
  EXPECT_THAT(run_program(words).err, HasSubstr("--force"));
}

TEST_F(LinkageCommands, ADesignedFileAnalysesAsItsDesignDidFromAnotherFolder) {
  const Json designed =
      answer({"design", dispenser, "--output", folder.path("best.toml"), "--plot", folder.path("p.svg")});
  const auto peak_power = [](const Json& json) {
    return std::max(json["servo_motor"]["power_W"]["max"].get<double>(),
                    -json["servo_motor"]["power_W"]["min"].get<double>());
  };
  EXPECT_NEAR(peak_power(answer({"analyse", folder.path("best.toml")})), designed["design"]["value"], 1e-3);
  EXPECT_LT(peak_power(designed), peak_power(answer({"analyse", dispenser})));
}

TEST_F(LinkageCommands, RangesUnderLinksAreForDesignOnly) {
  const std::string file = edited("l5 = \"550 mm\"", "l5 = [\"0.6 m\", \"200 mm\"]");
  EXPECT_THAT(answer({"analyse", file})["error"].value("message", ""),
              HasSubstr("edited.toml:12, links.l5: this is a range"));
  EXPECT_NEAR(answer({"design", file})["lengths_mm"]["l5"], 500, 0.01);
}

TEST_F(LinkageCommands, PointsAreReadAsPeopleSaveThem) {
  const Json clean =
      with_points("x_mm,y_mm\n450,350\n400,430\n300,430\n250,350\n300,270\n400,270\n")["lengths_mm"];
  ASSERT_NEAR(clean["l1"], 97, 5);
  for (const char* table :
       {"Cover\r\nNo;Y [cm];X "
        "[cm]\r\n1;35,0;45,0\r\n2;43,0;40,0\r\n3;43,0;30,0\r\n4;35,0;25,0\r\n5;27,0;30,0\r\n6;27,0;40,0\r\n",
        "x\ty\tz\nm\tm\tm\n.45\t.35\t0\n.4\t.43\t0\n.3\t.43\t0\n.25\t.35\t0\n.3\t.27\t0\n.4\t.27\t0\n.45\t."
        "35\t0\n"}) {
    EXPECT_NEAR(with_points(table)["lengths_mm"]["l1"], clean["l1"], 1e-3) << table;
  }
  const std::string bare = "450 350\n400 430\n300 430\n250 350\n300 270\n400 270\n";
  EXPECT_THAT(with_points(bare)["error"].value("message", ""), HasSubstr("add unit = \"mm\""));
  EXPECT_EQ(with_points(bare, "unit = \"mm\"")["lengths_mm"], clean);
  EXPECT_THAT(with_points("x_mm,y_mm\n450,350\n400,430\n300,\n250,350\n300,270\n400,270\n")["error"].value(
                  "message", ""),
              HasSubstr("path.csv: line 4 has nothing"));
  EXPECT_THAT(
      with_points("x_mm,y_mm\n#N/A,350\n400,430\n300,430\n250,350\n300,270\n400,270\n")["error"].value(
          "message", ""),
      HasSubstr("line 2 is not a whole row"));
}

TEST_F(LinkageCommands, BadKeysAreNamed) {
  EXPECT_THAT(answer({"analyse", edited("circle =", "circel =")})["error"].value("message", ""),
              HasSubstr("did you mean 'circle'"));
  EXPECT_THAT(answer({"analyse", edited("\"15 rpm\"", "\"0 rpm\"")})["error"].value("message", ""),
              HasSubstr("crank_speed: '0 rpm' must be from"));
}

TEST_F(LinkageCommands, ALoggedTrialGivesTheNextTable) {
  const Json simulated =
      answer({"learn", dispenser, "--save-log", folder.path("trial.csv"), "--plot", folder.path("p.svg")});
  const Json trials = simulated["laws"][0]["trials"];
  EXPECT_LT(trials[5]["servo_error_rad"], trials[0]["servo_error_rad"].get<double>() / 50);
  const Json taught = answer({"learn", dispenser, "--log", folder.path("trial.csv"), "--csv",
                              folder.path("next.csv"), "--plot", folder.path("p.svg")});
  EXPECT_NEAR(
      taught["logs"][0]["servo_error_rad"]["peak"].get<double>() / trials[0]["servo_error_rad"].get<double>(),
      1, 0.1);
  EXPECT_THAT(folder.read("next.csv"), StartsWith("crank_deg,servo_feed_Nm\n0,"));
  folder.write("units.csv",
               replace_all(folder.read("trial.csv"), "time_s,crank_deg,servo_deg,servo_torque_Nm",
                           "Time,Crank,Servo,Servo torque\ns,deg,°,N·m"));
  EXPECT_EQ(answer({"learn", dispenser, "--log", folder.path("units.csv")})["table"], taught["table"]);
  folder.write("bare.csv", replace_all(folder.read("trial.csv"), "servo_deg", "servo"));
  EXPECT_THAT(answer({"learn", dispenser, "--log", folder.path("bare.csv")})["error"].value("message", ""),
              HasSubstr("head one like servo_deg"));
}

}  // namespace
}  // namespace heavyspot
