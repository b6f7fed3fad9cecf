#pragma once

#include "balance/sweep/bode.h"
#include "views/spectra.h"

namespace heavyspot::views {

enum class Likelihood { likely, possible, unlikely };
inline const std::vector<std::string> likelihood_names{"likely", "possible", "unlikely"};

/// One test of whether a vibration is unbalance.
struct Sign {
  enum class Weight { supports, unknown, doubts, contradicts };

  std::string test;
  std::optional<double> value;
  Weight weight = Weight::unknown;
  std::string finding;  ///< What was measured
  std::string advice;   ///< What to do, unless it supports
};
inline const std::vector<std::string> sign_weight_names{"supports", "unknown", "doubts", "contradicts"};

struct SignalDiagnosis {
  double first_order = 0;  ///< Zero to peak
  double rms = 0;          ///< Of the orders judged
  bool counts = true;      ///< False for a sensor that reads little beside others in its unit
  std::vector<Sign> signs;
  Likelihood unbalance = Likelihood::possible;
};

struct Diagnosis {
  Speed speed;
  Spectra spectra;  ///< In orders
  std::vector<SignalDiagnosis> signals;
  Likelihood unbalance = Likelihood::possible;
};

/// What is known of the machine beyond the record.
struct Background {
  std::vector<Speed> criticals;
  std::optional<Bode> sweep;
};

/// Accelerations are judged as velocities, and the subject's signals are changed to show that.
[[nodiscard]] Diagnosis diagnose(Subject& subject, Background background);

}  // namespace heavyspot::views
