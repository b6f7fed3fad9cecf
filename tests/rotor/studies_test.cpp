#include "rotor/studies.h"

#include <gmock/gmock.h>

#include <future>

#include "support/refusal.h"
#include "support/rotors.h"

namespace heavyspot {
namespace {

TEST(RotorStudies, TheAutomaticMeshIsConvergedForTapersAndSleeves) {
  Rotor rotor = overhung_rotor();
  rotor.sections[0].diameter = {0.02, 0.05};
  rotor.sections.push_back(plain_section(0.1, 0.04, 0.55));
  rotor.sections.back().bore = {0.024};
  const ModeSet automatic = study_modes(rotor, 500, 8).set;
  const ModeSet fine = ModeFinder(RotorModel(rotor, {.least_elements = 400})).at(500, 8);
  for (int i = 0; i < 8; ++i)
    EXPECT_NEAR(automatic.modes[i].frequency() / fine.modes[i].frequency(), 1, 2e-4) << i;
}

TEST(RotorStudies, PartsAHairApartActAsIfTogether) {
  const double together = study_modes(single_disc_rotor(), 0, 2).set.modes[0].frequency();
  for (const double gap : {1e-9, 1e-5, 1e-4}) {
    Rotor rotor = single_disc_rotor();
    rotor.sections = {plain_section(0.23 + gap, 0.01), plain_section(0.23 - gap, 0.01, 0.23 + gap)};
    EXPECT_NEAR(study_modes(rotor, 0, 2).set.modes[0].frequency() / together, 1, 1e-5) << gap;
  }
}

TEST(RotorStudies, OverdampedRootsDoNotCrowdOutTheModes) {
  for (const double seconds : {1e-4, 1e-3}) {
    Rotor rotor = single_disc_rotor();
    rotor.sections[0].stiffness_damping = seconds;
    const ModeStudy study = study_modes(rotor, 300, 6);
    EXPECT_EQ(std::ranges::count_if(study.set.modes, swings, &Mode::eigenvalue), 6) << seconds;
    EXPECT_TRUE(study.warnings.empty());
  }
}

TEST(RotorStudies, AFreeRotorHasItsBendingModesAndIsNotCalledUnstable) {
  Rotor rotor{.sections = {plain_section(1, 0.01)}, .supports = {plain_bearing(0, 0), plain_bearing(1, 0)}};
  const ModeStudy study = study_modes(rotor, 0, 2);
  EXPECT_NEAR(study.set.modes[0].frequency(), 22.373 * 0.0025 * std::sqrt(210e9 / 7850), 0.15);
  EXPECT_EQ(all_of(study.warnings), "");
}

TEST(RotorStudies, AnUndampedPeakHasNoHeightAndNeedsTheFullMargin) {
  Rotor rotor = single_disc_rotor();
  for (Support& support : rotor.supports) support.coefficients = isotropic(1e5, 0);
  const auto peaks = study_response(rotor, {100, 400}, {{{0.23, 1e-5}}, {0.23}}, {}).resonances;
  ASSERT_EQ(peaks.size(), 1);
  EXPECT_FALSE(peaks[0].amplitude);
  EXPECT_DOUBLE_EQ(separation_margin(peaks[0], {100, 200}).required, 0.26);
}

TEST(RotorStudies, MarginsFollowTheAmplificationFactor) {
  const Separation below = separation_margin({0, 90, 1, 3.5}, {100, 120});
  EXPECT_NEAR(below.actual, 0.10, 1e-12);
  EXPECT_NEAR(below.required, 0.085, 1e-12);
  const Separation above = separation_margin({0, 138, 1, 3.5}, {100, 120});
  EXPECT_NEAR(above.actual, 0.15, 1e-12);
  EXPECT_NEAR(above.required, 0.185, 1e-12);
  EXPECT_FALSE(separation_margin({0, 110, 1, 3.5}, {100, 120}).is_enough());
  EXPECT_TRUE(separation_margin({0, 110, 1, 2.4}, {100, 120}).is_enough());
}

TEST(RotorStudies, ABranchIsKeptWhenAnotherComesDownPastIt) {
  Rotor rotor = single_disc_rotor();
  rotor.discs[0] = {"wide", 0.23, 0.455, 6e-3, 3e-3};
  const Campbell diagram = study_campbell(rotor, SpeedRange{0, 3000}.evenly(31), 2, 1).diagram;
  ASSERT_EQ(diagram.branches.size(), 3);
  EXPECT_EQ(diagram.branches[0].size(), 31);
  EXPECT_EQ(diagram.branches[1].size(), 31);
  EXPECT_LT(diagram.branches[2].back().mode.frequency(), diagram.branches[0].back().mode.frequency());
}

TEST(RotorStudies, ThreadsCanShareAModel) {
  const RotorModel model(overhung_rotor(), {.top_frequency = 1000});
  const auto sweep = [&] {
    return unbalance_response(model, SpeedRange{10, 900}.evenly(50), {{0.8, 1e-4}}, {0.3}).stations[0].orbits;
  };
  auto other = std::async(std::launch::async, sweep);
  const std::vector<Orbit> here = sweep();
  EXPECT_TRUE(here == other.get());
}

}  // namespace
}  // namespace heavyspot
