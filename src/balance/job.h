#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "balance/geometry.h"
#include "balance/history/past_job.h"
#include "balance/model_based/calibration_errors.h"
#include "balance/model_based/mode_options.h"
#include "balance/nameplate.h"
#include "balance/one_run/options.h"
#include "balance/plane.h"
#include "balance/run.h"
#include "balance/sensitivity.h"
#include "balance/sensor.h"
#include "balance/solve/options.h"
#include "balance/udl/options.h"
#include "balance/verdict/options.h"
#include "core/conventions.h"
#include "signal/keyphase/options.h"

namespace heavyspot {

enum class Method { influence, amplitude_only, run_up, tcbm, modal, one_run, udl, history };
inline const std::vector<std::string> method_names{"influence", "amplitude-only", "run-up", "tcbm",
                                                   "modal",     "one-run",        "udl",    "history"};

/// The terms in which a job is written, and in which its answer is given.
struct Conventions {
  WeightAngles weight_angles = WeightAngles::against_rotation;
  Sense phase = Sense::lag;
  Unit mass_unit{"g", Dimension::mass, 1e-3};

  [[nodiscard]] bool is_imperial() const { return mass_unit.symbol == "oz" || mass_unit.symbol == "lb"; }
};

/// How closely a reading repeats from one run to the next, beyond any scatter measured within a run: the
/// standard deviation of each of its two components, as a share of it.
struct Repeatability {
  double typed = 0.02;
  double recorded = 0.01;
};

struct Rotor;

/// Everything measured on one machine. It holds values and no paths.
struct Job {
  std::string title;
  Method method = Method::influence;
  Conventions conventions;
  Geometry geometry;
  std::shared_ptr<const Rotor> rotor;  ///< Null if the job names none
  CalibrationErrors calibration;
  ModeOptions modes;
  std::optional<MarkEdge> mark_edge;  ///< Where phase is measured from, if recordings show it
  std::vector<Sensor> sensors;
  std::vector<Plane> planes;
  std::vector<Run> runs;  ///< In the order in which they were taken
  /// Influence coefficients saved from an earlier job, in this job's sensors and planes.
  std::optional<Sensitivity> coefficients;
  Repeatability repeatability;
  SolveOptions solve;
  Nameplate nameplate;
  VerdictOptions verdict;
  one_run::Options one_run;
  udl::Options udl;
  std::vector<PastJob> history;
  Warnings warnings;  ///< From reading and measuring the runs
};

}  // namespace heavyspot
