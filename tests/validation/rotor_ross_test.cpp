#include <gtest/gtest.h>

#include "formats/json.h"
#include "formats/rotor_file.h"
#include "rotor/studies.h"
#include "support/phasor_matchers.h"
#include "support/scratch_folder.h"

// The files are made by ross/make_reference.py: a tapered, hollow, layered, loaded shaft on speed-dependent
// bearings whose pedestals share a base.
namespace heavyspot {
namespace {

const Path ross_folder = "tests/validation/ross";
const Excitation ross_excitation{{{0.35, std::polar(2e-4, 0.5)}, {0.8, std::polar(1e-4, 2.5)}},
                                 {0, 0.35, 0.8}};

Json ross_results() { return Json::parse(read_text(ross_folder / "every_feature_results.json")); }
Phasor phasor_in(const Json& pair) { return {pair[0].get<double>(), pair[1].get<double>()}; }

void expect_ross_response(const Rotor& rotor) {
  const Json ross = ross_results();
  const auto response = study_response(rotor, ross["speeds"], ross_excitation, {}).response;
  for (std::size_t i = 0; i < response.stations.size(); ++i) {
    for (std::size_t k = 0; k < response.speeds.size(); ++k) {
      const Orbit& orbit = response.stations[i].orbits[k];
      EXPECT_THAT(orbit.x(), IsNearPhasor(phasor_in(ross["x"][i][k]), 1e-6 * orbit.norm()));
      EXPECT_THAT(orbit.y(), IsNearPhasor(phasor_in(ross["y"][i][k]), 1e-6 * orbit.norm()));
    }
  }
}

TEST(AgainstRoss, UnbalanceResponseFromTomlAndJson) {
  for (const char* name : {"every_feature.toml", "every_feature.json"})
    expect_ross_response(read_rotor(ross_folder / name));
}

TEST(AgainstRoss, UnbalanceResponseAfterSavingInOurFormat) {
  const ScratchFolder folder;
  expect_ross_response(read_rotor(
      folder.write("saved.toml", rotor_file_text(read_rotor(ross_folder / "every_feature.toml")))));
}

TEST(AgainstRoss, MassAndEigenvalues) {
  const Rotor rotor = read_rotor(ross_folder / "every_feature.toml");
  const Json ross = ross_results();
  EXPECT_NEAR(mass_properties(rotor).mass, ross["mass_kg"], 1e-9);
  ASSERT_GE(ross["roots"].size(), 6);
  const ModeSet set = study_modes(rotor, 600, static_cast<int>(ross["roots"].size())).set;
  for (std::size_t i = 0; i < ross["roots"].size(); ++i) {
    const Phasor root = phasor_in(ross["roots"][i]);
    EXPECT_THAT(set.modes.at(i).eigenvalue, IsNearPhasor(root, 1e-6 * std::abs(root)));
  }
}

TEST(AgainstRoss, ARunUpAndCoastDownIsWithinOnePerCentOfThePeak) {
  const SpeedHistory history({{0, 60}, {0.5, 800}, {0.8, 500}});
  const Transient run = study_transient(read_rotor(ross_folder / "every_feature.toml"), history,
                                        ross_excitation, {.step = 0.005 / 40, .from_rest = true})
                            .transient;
  const Json ross = ross_results()["transient_xy"];
  for (std::size_t i = 0; i < run.stations.size(); ++i) {
    const StationHistory& station = run.stations[i];
    ASSERT_EQ(40 * (ross[i].size() - 1) + 1, station.x.size());
    double worst = 0;
    for (std::size_t k = 0; k < ross[i].size(); ++k) {
      worst = std::max(worst, std::abs(Phasor(station.x[40 * k], station.y[40 * k]) - phasor_in(ross[i][k])));
    }
    EXPECT_LT(worst, 0.01 * station.peak) << station.position;
  }
}

}  // namespace
}  // namespace heavyspot
