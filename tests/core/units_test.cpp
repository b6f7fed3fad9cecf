#include "core/units.h"

#include "core/text.h"
#include "support/phasor_matchers.h"
#include "support/refusal.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

// The factors are those of NIST Special Publication 811, appendix B.
TEST(Units, CustomaryUnitsHaveTheirPublishedSizes) {
  const auto si = [](const char* text, Dimension dimension) { return parse_measure(text, dimension).si(); };
  EXPECT_NEAR(si("1 oz", Dimension::mass), 2.834952e-2, 1e-8);
  EXPECT_NEAR(si("1 mil", Dimension::length), 2.54e-5, 1e-12);
  EXPECT_NEAR(si("1 lbf/in", Dimension::stiffness), 1.751268e2, 1e-4);
  EXPECT_NEAR(si("1 psi", Dimension::pressure), 6.894757e3, 1e-3);
  EXPECT_NEAR(si("1 lb in2", Dimension::inertia), 2.926397e-4, 1e-10);
  EXPECT_NEAR(si("1 lb/in3", Dimension::density), 2.767990e4, 1e-2);
  EXPECT_NEAR(si("1 hp", Dimension::power), 7.456999e2, 1e-4);
  EXPECT_NEAR(si("1 rpm", Dimension::speed), 1.047198e-1, 1e-7);
}

TEST(Units, AreReadHoweverPeopleSpellThem) {
  for (const char* text :
       {"0.0012 kg m2", "0.0012kg·m²", "1.2e-3 kg*m^2", " 0,0012\u00a0KG M2 ", "12 kg-cm2"}) {
    EXPECT_DOUBLE_EQ(parse_measure(text, Dimension::inertia).si(), 0.0012) << text;
  }
  for (const char* text : {"40 um", "40 \u00b5m", "40\u03bcm", "+40 microns"}) {
    EXPECT_DOUBLE_EQ(parse<Length>(text).si, 40e-6) << text;
  }
  EXPECT_DOUBLE_EQ(rpm(parse<Speed>("1460 1/min")), 1460);
  EXPECT_DOUBLE_EQ(parse_angle("\u221245°"), -pi / 4);
}

TEST(Units, AGramIsAMassButASensorsGIsAnAcceleration) {
  EXPECT_DOUBLE_EQ(parse<Mass>("2 g").si, 0.002);
  EXPECT_DOUBLE_EQ(parse_sensor_unit("g").in_si, 9.80665);
}

TEST(Units, DoubtfulTextIsRefusedWithTheRemedy) {
  EXPECT_THAT(refusal([] { return parse<Speed>("1,460 rpm"); }), HasSubstr("decimals or thousands"));
  EXPECT_THAT(refusal([] { return parse<Length>("40"); }), HasSubstr("'40' has no unit: add 'mm'"));
  EXPECT_THAT(refusal([] { return parse<Length>("40 g"); }), HasSubstr("'g' is not a unit for this"));
  for (const char* text : {"nan g", "inf g", "1e400 g", "g", ""}) {
    EXPECT_THAT(refusal([&] { return parse<Mass>(text); }), HasSubstr("2 bad-value")) << text;
  }
}

TEST(Text, SignificantDigitsSurviveRoundingUp) {
  EXPECT_EQ(significant(9.996), "10.0");
  EXPECT_EQ(significant(0.04535), "0.0454");
  EXPECT_EQ(significant(1460.8), "1461");
  EXPECT_EQ(significant(2.5e-9), "2.50e-09");
}

TEST(Text, ASlipSuggestsTheNearestWord) {
  EXPECT_EQ(suggest("raduis", {"name", "radius"}), "did you mean 'radius'?");
  EXPECT_EQ(suggest("colour", {"name", "radius"}), "use 'name' or 'radius'");
  EXPECT_EQ(choose("With Rotation", {"against-rotation", "with-rotation"}), 1);
}

}  // namespace
}  // namespace heavyspot
