#include <gtest/gtest.h>

#include "support/job_text.h"

namespace heavyspot {
namespace {

std::string one_run_job(const std::vector<int>& probes_mm, int left_mm, int right_mm,
                        const std::string& rest) {
  std::string job =
      "method = 'one-run'\nrotor = 'rotor.toml'\n[conventions]\nweight_angles = 'with-rotation'\nphase = "
      "'lag'\namplitude = 'peak'\n[keyphase]\nangle = 0\n";
  for (const int at : probes_mm)
    job += fmt::format("[[sensor]]\nname = 'x{0}'\nunit = 'um'\nposition = '{0} mm'\nangle = 0\n", at);
  for (const int at : {left_mm, right_mm})
    job += fmt::format("[[sensor]]\nname = 'F{0}'\nunit = 'N'\nposition = '{0} mm'\nangle = 0\n", at);
  return job + rest;
}

std::string planes_at_mm(int first, int second) {
  return fmt::format(
      "[[plane]]\nname = 'A'\nposition = '{} mm'\nradius = '40 mm'\n[[plane]]\nname = 'B'\nposition = '{} "
      "mm'\nradius = '40 mm'\n",
      first, second);
}

// A rigid drum on two springs, solved by hand: (2k − mΩ²) x = Ω² Σu and (2ka² − (Id − Ip)Ω²) φ = Ω² Σu z.
TEST(OneRun, MatchesARigidDrumSolvedByHand) {
  const double mass = 7850 * pi * 0.05 * 0.05 * 0.3;
  const double tilt_inertia = mass * (0.3 * 0.3 / 12 - 0.05 * 0.05 / 4);
  const std::complex<double> spring(4e5, 4e4);
  const auto a = at_degrees(20e-3, 30);
  const auto b = at_degrees(12e-3, 140);
  for (const double speed : {100.0, 600.0}) {  // Below both its critical speeds, and above
    const double square = speed * speed;
    const auto shift = square * 0.04 * (a + b) / (2.0 * spring - mass * square);
    const auto tilt = square * 0.04 * 0.1 * (b - a) / (2 * 0.15 * 0.15 * spring - tilt_inertia * square);
    std::string readings;
    for (const auto factor : {std::complex(1e6), -spring}) {
      for (const auto value : {factor * (shift - 0.15 * tilt), factor * (shift + 0.15 * tilt)}) {
        readings += fmt::format("'{:.5f} @ {:.4f}', ", std::abs(value), -degrees(std::arg(value)));
      }
    }
    const ScratchFolder folder;
    folder.write("rotor.toml",
                 "material = { density = '7850 kg/m3', youngs_modulus = '2000 GPa', poisson = 0.3 "
                 "}\n[[shaft]]\nlength = '300 mm'\ndiameter = '100 mm'\n"
                 "[[bearing]]\nposition = '0 mm'\n[[bearing]]\nposition = '300 mm'\n");
    const Outcome outcome = balance_text(
        folder, one_run_job({0, 300}, 0, 300,
                            planes_at_mm(50, 250) + run_table(fmt::format("speed = '{} rpm'\nreadings = [{}]",
                                                                          rpm({speed}), readings))));
    EXPECT_LT(std::abs(correction_of(outcome, 0) + 1e3 * a), 0.2) << speed;
    EXPECT_LT(std::abs(correction_of(outcome, 1) + 1e3 * b), 0.2) << speed;
    EXPECT_EQ(outcome.json()["one_run"]["prior"], "rigid");
  }
}

// The vectors come from another program's simulation of the paper's rig, with Euler-Bernoulli beams, housings
// on their own springs, dampers and noise. It carried 8.42 g at 105° and 6.30 g at 336°.
TEST(OneRun, FindsTheUnbalanceInAnIndependentSimulation) {
  std::string rotor =
      "material = 'steel'\n[[shaft]]\nlength = '560 mm'\ndiameter = '10 mm'\n[[disc]]\nposition = '0 "
      "mm'\nmass = '0.05 kg'\n";
  for (const int at : {185, 260, 335, 410})
    rotor += fmt::format("[[disc]]\nposition = '{} mm'\ndiameter = '100 mm'\nwidth = '16 mm'\n", at);
  for (const int at : {110, 485})
    rotor += fmt::format("[[bearing]]\nposition = '{} mm'\nhousing_mass = '0.3 kg'\n", at);
  const ScratchFolder folder;
  folder.write("rotor.toml", rotor);
  const Outcome outcome = balance_text(
      folder,
      one_run_job({110, 185, 260, 335, 410, 485}, 110, 485,
                  planes_at_mm(185, 410) +
                      run_table("speed = '1498.7 rpm'\nreadings = ['26.60 @ 290.30', '132.56 @ 299.12', "
                                "'191.37 @ 302.55', '185.56 @ 306.05', "
                                "'120.52 @ 310.13', '18.72 @ 328.30', '13.36 @ 107.13', '10.65 @ 145.58']")));
  EXPECT_LT(std::abs(correction_of(outcome, 0) + at_degrees(8.42, 105)), 0.6);
  EXPECT_LT(std::abs(correction_of(outcome, 1) + at_degrees(6.30, 336)), 0.6);
  EXPECT_NEAR(outcome.json()["one_run"]["critical_rpm"], 1735, 20);
}

}  // namespace
}  // namespace heavyspot
