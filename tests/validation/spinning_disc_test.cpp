// The signs, proved from Newton's law. Nothing here uses the program's phasors or conventions: the disc is
// integrated in the room's coordinates, and the meter times peaks with a stopwatch.
#include <gmock/gmock.h>

#include <array>

#include "support/job_text.h"
#include "support/made_signals.h"

namespace heavyspot {
namespace {

struct PointMass {
  double kg;
  double ahead_of_mark;  ///< Radians, in the direction of turning
};

/// A 5 kg disc on springs and dampers, with masses stuck on at 100 mm. It turns clockwise.
class SpinningDisc {
 public:
  static constexpr int steps_a_turn = 3600;
  static constexpr double speed = 160;  // rad/s, near the criticals of 141 and 179
  static constexpr double period = two_pi / speed;

  /// What a probe 30° above the horizontal reads through one settled turn, from when the mark passes the
  /// tach.
  static std::vector<double> one_turn(const std::vector<PointMass>& masses) {
    constexpr double tach_direction = 2.0;
    constexpr double step = period / steps_a_turn;
    constexpr std::array<double, 2> stiffness{1e5, 1.6e5};
    std::array<double, 2> position{};
    std::array<double, 2> velocity{};
    std::vector<double> probe(steps_a_turn);
    for (int i = 0; i < 12 * steps_a_turn; ++i) {
      probe[i % steps_a_turn] = position[0] * std::cos(pi / 6) + position[1] * std::sin(pi / 6);
      for (int axis = 0; axis < 2; ++axis) {
        double force = -stiffness[axis] * position[axis] - 300 * velocity[axis];
        for (const auto& [kg, ahead] : masses) {
          force +=
              kg * 0.1 * speed * speed * std::cos(tach_direction - speed * step * i - ahead - axis * pi / 2);
        }
        velocity[axis] += step * force / 5;
        position[axis] += step * velocity[axis];
      }
    }
    return probe;
  }
};

double swing_um(const std::vector<double>& probe) {
  return 1e6 * (std::ranges::max(probe) - std::ranges::min(probe));
}

/// Lag is the angle turned from the pulse to the next peak, and lead that from the last peak to the pulse.
std::string meter_reading(const std::vector<double>& probe, bool lag) {
  const double to_peak = 360.0 * (std::ranges::max_element(probe) - probe.begin()) / probe.size();
  return fmt::format("readings = ['{} @ {}']", swing_um(probe), lag ? to_peak : 360 - to_peak);
}

std::string disc_recording(const ScratchFolder& folder, const std::string& name,
                           const std::vector<double>& probe) {
  const Waveform turns = [](double t) { return t / SpinningDisc::period + 0.6; };
  const Waveform motion = [&](double t) {
    return 1e6 * probe[std::lround(turns(t) * probe.size()) % probe.size()];
  };
  folder.write(name, csv_of(sampled({pulses(turns), motion}, 4000, 0.6), "tach,probe"));
  return "recording = '" + name + "'";
}

class SignsFromPhysics : public testing::TestWithParam<std::tuple<bool, bool, bool>> {};

TEST_P(SignsFromPhysics, TheAdvisedWeightStopsTheVibration) {
  const auto [lag, with_rotation, recorded] = GetParam();
  const auto weight = [sign = with_rotation ? 1 : -1](double grams, double angle_deg) {
    return PointMass{grams / 1000, sign * radians(angle_deg)};
  };
  const PointMass hidden{0.004, 1.1};
  const auto as_found = SpinningDisc::one_turn({hidden});
  const auto trial = SpinningDisc::one_turn({hidden, weight(3, 50)});

  const ScratchFolder folder;
  const Outcome outcome = balance_text(
      folder,
      fmt::format("[conventions]\nweight_angles = '{}-rotation'\nphase = '{}'\namplitude = 'peak-to-peak'\n"
                  "[[sensor]]\nname = 'probe'\nunit = 'um'\n[[plane]]\nname = 'disc'\n"
                  "[[run]]\n{}\n[[run]]\nweights = {{ disc = '3 g @ 50' }}\n{}\n",
                  with_rotation ? "with" : "against", lag ? "lag" : "lead",
                  recorded ? disc_recording(folder, "0.csv", as_found) : meter_reading(as_found, lag),
                  recorded ? disc_recording(folder, "1.csv", trial) : meter_reading(trial, lag)));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Json answer = outcome.json();
  const PointMass advised = weight(answer["corrections"][0]["mass_g"], answer["corrections"][0]["angle_deg"]);
  EXPECT_LT(swing_um(SpinningDisc::one_turn({hidden, advised})), 0.005 * swing_um(as_found));

  // The reading comes back as the meter would show it.
  const double to_peak = 0.1 * (std::ranges::max_element(as_found) - as_found.begin());
  EXPECT_NEAR(answer["readings"][0]["amplitude"], swing_um(as_found), 0.002 * swing_um(as_found));
  EXPECT_NEAR(answer["readings"][0]["phase_deg"], lag ? to_peak : 360 - to_peak, 0.2);
}

INSTANTIATE_TEST_SUITE_P(EachPairTypedAndRecorded, SignsFromPhysics,
                         testing::Combine(testing::Bool(), testing::Bool(), testing::Bool()));

}  // namespace
}  // namespace heavyspot
