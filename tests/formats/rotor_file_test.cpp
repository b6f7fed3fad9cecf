#include "formats/rotor_file.h"

#include <gmock/gmock.h>

#include "core/text.h"
#include "formats/json.h"
#include "formats/rotor_options.h"
#include "rotor/modes.h"
#include "support/refusal.h"
#include "support/scratch_folder.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

const std::string plain_rotor_file = R"(material = "steel"
[[shaft]]
length = "400 mm"
diameter = "20 mm"
[[disc]]
position = "200 mm"
mass = "2 kg"
[[bearing]]
position = "0 mm"
stiffness = "1e6 N/m"
[[bearing]]
position = "390 mm"
)";

Rotor rotor_from_text(const std::string& text) {
  return read_rotor(ScratchFolder().write("rotor.toml", text));
}

TEST(RotorFile, BadModelsAreRefusedByEntry) {
  const std::vector<std::array<std::string, 3>> slips{
      {"\"400 mm\"", "\"-400 mm\"", "rotor.toml:3, shaft.length: '-400 mm' must be more than zero"},
      {"\"200 mm\"", "\"450 mm\"", "rotor.toml:6, disc.position: 450 mm is off the shaft"},
      {"\"2 kg\"", "\"-2 kg\"", "rotor.toml:7, disc.mass"},
      {"mass = \"2 kg\"", "", "'mass' is missing"},
      {"\"20 mm\"", "\"20 mm\"\nbore = \"25 mm\"",
       "rotor.toml:2, shaft: a diameter of 20 mm and a bore of 25 mm"},
      {"[[bearing]]", "[[seal]]", "the rotor has no bearing"},
      {"\"390 mm\"", "\"0 mm\"", "a bearing only at 0 mm"},
      {"stiffness", "stifness", "did you mean 'stiffness'"},
      {"\"1e6 N/m\"", R"(["1e6 N/m", "2e6 N/m"])", "one for each of 'speeds'"},
      {"\"1e6 N/m\"", "\"1e6 N/m\"\nspeeds = [\"9 rpm\", \"8 rpm\"]", "the speeds must rise"},
      {"\"1e6 N/m\"", "\"1e6 N/m\"\non = \"stand\"", "the file has no pedestal"},
      {"\"390 mm\"", "\"390 mm\"\non = \"p\"\n[[pedestal]]\nname = \"p\"\nmass = \"1 kg\"\non = \"p\"",
       "stands on itself"}};
  for (const auto& [right, wrong, message] : slips) {
    const std::string text = replace_all(plain_rotor_file, right, wrong);
    EXPECT_THAT(refusal([&] { return rotor_from_text(text); }),
                testing::AllOf(testing::StartsWith("2 "), HasSubstr(message)));
  }
}

TEST(RotorFile, DiscsAndSleevesFitOverTheShaft) {
  const Rotor rotor = rotor_from_text(
      replace_all(plain_rotor_file, "mass = \"2 kg\"", "diameter = \"4 in\"\nwidth = \"10 mm\"") +
      "[[sleeve]]\nposition = \"5 cm\"\nlength = \"5 cm\"\ndiameter = \"3 cm\"\n");
  const double mass = 7850 * pi * (0.0508 * 0.0508 - 1e-4) * 0.01;
  EXPECT_NEAR(rotor.discs[0].mass, mass, 1e-12);
  EXPECT_NEAR(rotor.discs[0].polar_inertia, mass * (0.0508 * 0.0508 + 1e-4) / 2, 1e-12);
  EXPECT_NEAR(mass_properties(rotor).shaft_mass, 7850 * pi * (1e-4 * 0.35 + 2.25e-4 * 0.05), 1e-12);
}

TEST(RotorFile, WhatIsUnknownStaysUnknownWhenSaved) {
  const Rotor rotor =
      rotor_from_text(rotor_file_text(rotor_from_text(plain_rotor_file + "housing_mass = \"1 lb\"\n")));
  EXPECT_TRUE(rotor.supports[0].stiffness_given);
  EXPECT_FALSE(rotor.supports[0].damping_given);
  EXPECT_NEAR(rotor.supports[1].housing_mass, 0.45359237, 1e-12);
  EXPECT_THAT(refusal([&] { require_stiffness(rotor); }), HasSubstr("'bearing 2' has no stiffness"));
}

Json small_ross_file() {
  Json file{{"parameters", Json::object()}};
  for (const int n : {0, 1}) {
    file["ShaftElement_s_" + std::to_string(n)] = {{"n", n},
                                                   {"L", 0.25},
                                                   {"idl", 0},
                                                   {"odl", 0.02},
                                                   {"material", {{"rho", 7850}, {"E", 2e11}, {"G_s", 8e10}}}};
    file["BearingElement_b" + std::to_string(n)] = {{"n", 2 * n}, {"kxx", 1e6}, {"n_link", nullptr}};
  }
  file["DiskElement_d"] = {{"n", 1}, {"m", 3}, {"Id", 0.01}, {"Ip", 0.02}};
  return file;
}

Rotor ross_rotor_with(const std::string& patch) {
  Json file = small_ross_file();
  file.merge_patch(Json::parse(patch));
  return rotor_from_text(file.dump());
}

TEST(RossFile, WhatIsNotModelledIsRefusedByName) {
  const std::vector<std::array<std::string, 2>> cases{
      {R"({"GearElement_g": {"n": 1}})", "not-modelled.*'GearElement_g'.*gears"},
      {R"({"CouplingElement_c": {"n": 2}})", "not-modelled.*'CouplingElement_c'.*couplings"},
      {R"({"Turbine_t": {"n": 2}})", "not-modelled.*a Turbine"},
      {R"({"ShaftElement_s_1": {"n": 2}})", "not-modelled.*coaxial"},
      {R"({"BearingElement_b1": {"n_link": 1}})", "not-modelled.*between two shaft nodes"},
      {R"({"parameters": {"modal_damping_ratio": [0.01]}})", "not-modelled.*modal_damping_ratio"},
      {R"({"ShaftElement_s_1": {"L": -1}})", "'ShaftElement_s_1': its length, -1000 mm"},
      {R"({"DiskElement_d": {"n": 7}})", "'DiskElement_d': node 7 is off the shaft"},
      {R"({"BearingElement_b0": {"kxx": [1, 2]}})", "'kxx' has 2 values"},
      {R"({"BearingElement_b0": {"kxx": "stiff"}})", "'kxx' is .*must be a number"}};
  for (const auto& entry : cases) {
    EXPECT_THAT(refusal([&] { return ross_rotor_with(entry[0]); }), testing::ContainsRegex(entry[1]));
  }
}

TEST(RossFile, TablesAreReadAsEachVersionReadsThem) {
  const auto at_15 = [](const std::string& version, const std::string& fields) {
    const Rotor rotor =
        ross_rotor_with(R"({"ross_version": ")" + version + R"(", "BearingElement_b0": {)" + fields + "}}");
    return rotor.supports[0].coefficients.at(15).stiffness(1, 1);
  };
  EXPECT_DOUBLE_EQ(at_15("2.3.0", R"("frequency": [0, 10, 20], "kxx": [0, 8, 8])"), 9);
  EXPECT_DOUBLE_EQ(at_15("3.0.0", R"("speed": [0, 10, 20], "kxx": [0, 8, 8])"), 8);
  EXPECT_DOUBLE_EQ(at_15("3.0.0", R"("frequency": [0, 10, 20], "kxx": [0, 8, 8])"), 8);
  EXPECT_DOUBLE_EQ(at_15("3.0.0", R"("speed": [0, 10, 20], "kxx": [0, 1, 9], "interpolation": "linear")"), 5);
  // speed × (1 + frequency)
  EXPECT_NEAR(at_15("3.0.0",
                    R"("speed": [10, 20], "frequency": [0, 9, 29], "kxx": [[10, 100, 300], [20, 200, 600]])"),
              240, 1e-3);
}

// With C = α M every mode of a rotor at rest decays at α/2.
TEST(RossFile, DampingOfTheWholeRotorActsOnDiscsTooAndSurvivesSaving) {
  const Rotor read =
      ross_rotor_with(R"({"parameters": {"alpha": 8, "beta": 0}, "ShaftElement_s_0": {"beta": 1e-4}})");
  const RotorModel model(rotor_from_text(rotor_file_text(read)), {});
  const ModeSet set = ModeFinder(model).at(0, 4);
  ASSERT_EQ(set.modes.size(), 4);
  for (const Mode& mode : set.modes) EXPECT_NEAR(mode.eigenvalue.real(), -4, 1e-4);
}

TEST(SpeedLists, TakeRangesCountsAndUnits) {
  const auto in_rpm = [](const char* text) {
    std::vector<double> speeds = parse_rpm_list(text, 3);
    for (double& speed : speeds) speed = std::round(rpm({speed}));
    return speeds;
  };
  EXPECT_THAT(in_rpm("500, 25 Hz,0..100"), testing::ElementsAre(500, 1500, 0, 50, 100));
  EXPECT_THAT(in_rpm("10..20 r/min/2"), testing::ElementsAre(10, 20));
  for (const char* wrong : {"12,000", "9..1", "-5", "0..9/1", "0..9/9999999", ""}) {
    EXPECT_THAT(refusal([&] { return in_rpm(wrong); }), HasSubstr("2 bad-value")) << wrong;
  }
}

}  // namespace
}  // namespace heavyspot
