#include <fmt/format.h>
#include <gmock/gmock.h>

#include "formats/chart/points_file.h"
#include "formats/gear_file.h"
#include "support/refusal.h"
#include "support/scratch_folder.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

/// "x|p|y: 0 6 1; ..."
std::string points_read(const std::string& text, const chart::TableOptions& options = {}) {
  const ScratchFolder folder;
  std::string said;
  const std::string error = refusal([&] {
    const chart::Points points = chart::read_points(folder.write("points.csv", text), options).points;
    said = fmt::format("{}|{}:", fmt::join(points.input_names, "|"), points.output_name);
    for (Index i = 0; i < points.values.size(); ++i) {
      for (const double input : points.inputs.row(i)) said += fmt::format(" {}", input);
      said += fmt::format(" {};", points.values(i));
    }
  });
  return said.empty() ? error : said;
}

TEST(ChartPoints, EveryLayoutGivesTheSamePoints) {
  const std::string numbers = ": 0 6 1; 2.5 6 1.05; 5 6 1.08; 0 7 1; 2.5 7 1.1;";
  EXPECT_EQ(points_read("v,Av,kv\n0,6,1\n2.5,6,1.05\n5,6,1.08\n0,7,1\n2.5,7,1.1\n"), "v|Av|kv" + numbers);
  EXPECT_EQ(points_read("Figure "
                        "3\n\nNo.;v;Av;kv\n;m/"
                        "s;-;-\n1;0;6;1\n2;2,5;6;1,05\n3;5;6;1,08\n\n4;0;7;1\n5;2,5;7;1,1\nRead by eye\n"),
            "v [m/s]|Av|kv" + numbers);
  EXPECT_EQ(points_read("0,C6,1\n2.5,C6,1.05\n5,C6,1.08\n0,C7,1\n2.5,C7,1.1\n"), "x|parameter|y" + numbers);
  EXPECT_EQ(points_read("v,Av = 6,Av = 7\n0,1,1\n2.5,1.05,1.1\n5,1.08,\n"), "v|Av|value" + numbers);
  EXPECT_EQ(points_read("\t6\t7\n0\t1\t1\n2.5\t1.05\t1.1\n5\t1.08\t-\n"), "x|parameter|value" + numbers);
  EXPECT_EQ(points_read("v\tAv 6\tAv 7\n0\t1\t1\n2.5\t1.05\t1.1\n5\t1.08\t\n"), "v|Av|value" + numbers);
  EXPECT_EQ(points_read("Fans\n\tv\t6 rpm\t7 rpm\n\t0\t1\t1\n\t2.5\t1.05\t1.1\n\t5\t1.08\t\n"),
            "v|rpm|value" + numbers);
  EXPECT_EQ(points_read("Av 6,,Av 7,\nX,Y,X,Y\n0,1,0,1\n2.5,1.05,2.5,1.1\n5,1.08,,\n"), "X|Av|Y" + numbers);
  EXPECT_EQ(points_read("x,Curve1,Curve2\n0,1,1\n2.5,1.05,1.1\n5,1.08,\n", {.curves{6, 7}}),
            "x|parameter|value" + numbers);
  EXPECT_EQ(
      points_read("kv,Av,v\n1,6,0\n1.05,6,2.5\n1.08,6,5\n1,7,0\n1.1,7,2.5\n", {.columns{"v", "2", "kv"}}),
      "v|Av|kv" + numbers);
}

TEST(ChartPoints, LabelsThatAreNotPlainNumbersInOneUnitAreAskedFor) {
  for (const std::string headings :
       {"x,1/8,3/8,5/8", "x,10^3,10^4,10^5", "x,500 kPa,1 MPa,2 MPa", "Re,smooth,0.001,0.01"})
    EXPECT_THAT(points_read(headings + "\n1,1,2,3\n2,2,3,5\n3,4,6,8\n"), HasSubstr("--curves")) << headings;
}

TEST(ChartPoints, WhatIsDoubtfulIsNamed) {
  EXPECT_THAT(points_read("Dataset 0,,Dataset 1,\nX,Y,X,Y\n0,1,0,1\n2,3,2,4\n"),
              HasSubstr("list them with --curves"));
  EXPECT_THAT(points_read("v,Av,kv\n0,6,1\n2,6,1.O5\n5,6,1.08\n7,6,1.1\n"), HasSubstr("1.O5"));
  EXPECT_THAT(points_read("v,Av,kv\n0,6,1\n2,,1.05\n5,6,1.08\n"),
              HasSubstr("line 3 has no number in column 'Av'"));
  EXPECT_THAT(points_read("v,Av,kv\nO,6,1\n2,6,1.05\n5,6,1.08\n"), HasSubstr("line 2 has 'O' in column 'v'"));
  EXPECT_THAT(points_read("x,Low\n0,1\n2,3\n\nx,High\n0,2\n2,5\n"),
              HasSubstr("line 5, 'x,High', breaks the table"));
}

TEST(ChartPlaces, AreMatchedByHeading) {
  const ScratchFolder folder;
  const auto read = [&](const std::string& text) {
    return chart::read_places(folder.write("q.csv", text), {"speed [m/s]", "accuracy"});
  };
  for (const char* text : {"10,8\n", "Accuracy,other,Speed\n8,3,10\n", "accuracy,v\n8,10\n"})
    EXPECT_EQ(read(text), (Matrix{{10, 8}})) << text;
  EXPECT_THAT(refusal([&] { return read("speed [ft/min],accuracy\n10,8\n"); }), HasSubstr("not in the unit"));
  EXPECT_THAT(refusal([&] { return read("speed,accuracy\n10,\n11,8\n12,8\n"); }),
              HasSubstr("line 2 has no number"));
  EXPECT_THAT(refusal([&] { return read("a,b,c\n10,8,3\n"); }), HasSubstr("--columns"));
}

TEST(GearTables, TakeUnitsFromHeadingsRowsOrCells) {
  const ScratchFolder folder;
  const auto read = [&](const std::string& text) {
    return gear::pair_from(gear::read_gear_table(folder.write("g.csv", text)).at(0).values);
  };
  for (const char* text :
       {"speed_rpm,module_mm,Av\n1480,2.5,8\n", "Gears\nSpeed (rpm);Module [mm];Qv;Site\n1.480;2,5;9;old\n",
        "n1\tmn\taccuracy\nrpm\tmm\t-\n1480\t2.5\t8\n", "speed,module,accuracy\n\"1,480 rpm\",0.25 cm,8\n"}) {
    const gear::GearPair pair = read(text);
    EXPECT_NEAR(rpm({pair.pinion_speed.value_or(0)}), 1480, 1e-9) << text;
    EXPECT_NEAR(pair.module.value_or(0), 0.0025, 1e-15) << text;
    EXPECT_EQ(pair.accuracy, 8) << text;
  }
  EXPECT_THAT(refusal([&] { return read("speed,acuracy\n3 m/s,8\n"); }),
              HasSubstr("did you mean 'accuracy'?"));
  EXPECT_THAT(refusal([&] { return read("speed [rpm];accuracy\n1,480;8\n"); }),
              HasSubstr("decimals or thousands"));
  EXPECT_THAT(refusal([&] { return read("speed [rpm];accuracy\n1.480;8\n"); }),
              HasSubstr("decimals or thousands"));
  EXPECT_THAT(refusal([&] { return read("speed,module\n3 m/s,4 m\n"); }),
              HasSubstr("module: '4 m' is not from"));
}

}  // namespace
}  // namespace heavyspot
