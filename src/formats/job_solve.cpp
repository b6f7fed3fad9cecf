#include "formats/job_solve.h"

namespace heavyspot {

void read_solve_options(const TomlValue& file, Job& job) {
  const auto table = file.find("solve");
  if (!table) return;
  if (const auto value = table->find("objective"))
    job.solve.objective = value->choice<Objective>({"least-squares"});
}

}  // namespace heavyspot
