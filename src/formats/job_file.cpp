#include "formats/job_file.h"

#include "formats/coefficients_file.h"
#include "formats/job_model.h"
#include "formats/job_modes.h"
#include "formats/job_one_run.h"
#include "formats/job_planes.h"
#include "formats/job_runs.h"
#include "formats/job_sensors.h"
#include "formats/job_solve.h"
#include "formats/job_verdict.h"

namespace heavyspot {

JobFile read_job_file(const Path& path) {
  const TomlValue file = TomlValue::read(path);
  file.check_format(1);
  JobFile read;
  Job& job = read.job;
  if (const auto value = file.find("title")) job.title = value->text();
  if (const auto value = file.find("method")) job.method = value->choice<Method>(method_names);

  const Terms terms = read_terms(file);
  job.conventions.weight_angles = require_weight_angles(terms, file);
  job.conventions.phase = terms.phase.value_or(Sense::lag);
  read_sensors(file, terms, read);
  read_planes(file, job);
  read_one_run_options(file, read);
  read_model(file, job);
  read_modes(file, job);
  if (const auto value = file.find("coefficients")) read_coefficients(value->path(), job);
  read_runs(file, terms, read);
  read_solve_options(file, job);
  read_verdict_options(file, job);
  file.reject_unknown_keys();
  return read;
}

}  // namespace heavyspot
