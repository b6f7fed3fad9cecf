#pragma once

#include <vector>

#include "balance/job.h"

namespace heavyspot::code {
inline constexpr Code past_job_unused{"past-job-unused"};
}  // namespace heavyspot::code

namespace heavyspot::history {

/// What one past job teaches, in the new job's sensors and planes. A column is a run.
struct Lesson {
  std::string name;
  ComplexMatrix vibration;
  ComplexMatrix weights;
  ComplexMatrix influence;
  ComplexVector best;  ///< The weights that would have been best
  ComplexVector left;  ///< The vibration that those leave
};

struct Lessons {
  std::vector<Lesson> each;
  ComplexMatrix influence;       ///< Of the fleet as a whole
  Warnings warnings;             ///< One for each past job that teaches nothing
  bool is_mass_checked = false;  ///< Whether the new job and a past one give their rotors' masses
};

/// Throws BadInput for a past job whose sensors or planes are not the new job's.
[[nodiscard]] Lessons lessons_of(const Job& job);

/// Whether `run` has every reading that the job's first run has, with its phase, at its speed and condition.
[[nodiscard]] bool is_comparable(const Job& job, const Run& run);

}  // namespace heavyspot::history
