#pragma once

#include <optional>
#include <string>
#include <vector>

#include "balance/job.h"
#include "balance/solve/span.h"

namespace heavyspot {

namespace code {
inline constexpr Code verdict_incomplete{"verdict-incomplete"};
}

/// From best to worst.
enum class Standing { pass, undecided, fail };
inline const std::vector<std::string> standing_names{"pass", "undecided", "fail"};

struct Level {
  double value = 0;
  double radius95 = 0;
  std::optional<char> zone;
};

/// One limit, against the rotor as it was in the last run and as it will be with the answer's weights.
struct Criterion {
  std::string rule;
  std::string subject;
  Scale scale;
  double limit = 0;
  std::optional<Level> last_run;  ///< Absent where the measurements cannot tell
  std::optional<Level> predicted;
};
using When = std::optional<Level> Criterion::*;

/// A pass or a fail only if the whole 95 % range is on one side of the limit.
[[nodiscard]] Standing standing_of(const Criterion& criterion, When when);
/// The worst of them.
[[nodiscard]] Standing standing_of(const std::vector<Criterion>& criteria, When when);

struct Verdict {
  std::vector<Criterion> criteria;
  Warnings warnings;
};

/// What is judged. `plausible` are the machines that the errors allow.
struct Evidence {
  const Job& job;
  const Sensitivity& machine;
  const std::vector<Residuals>& plausible;
  ComplexVector last_weights;
  ComplexVector new_weights;
};

/// A row's latest reading with the last run's weights on.
[[nodiscard]] const Reading* last_reading(const Job& job, const Row& row);
/// Whether the last weights were measured at steady speed, but not by this row's sensor in its condition.
[[nodiscard]] bool is_missed_by_last_run(const Job& job, const Row& row);

[[nodiscard]] Verdict judge(const Evidence& evidence);

/// The rules on unbalance: a grade, API, modal limits and the user's own.
void judge_unbalance(const Evidence& evidence, Verdict& verdict);
/// The rules on vibration: zones and the user's own.
void judge_vibration(const Evidence& evidence, Verdict& verdict);

}  // namespace heavyspot
