#include <fmt/core.h>

#include "core/conventions.h"
#include "core/text.h"
#include "report/linkage_reports.h"
#include "report/text_table.h"

namespace heavyspot::linkage {
namespace {

constexpr std::size_t trials_drawn = 6;

std::string controller_words(const TrialSeries& series) {
  const Feedback& gains = series.feedback;
  std::string words = name_of(series.law, law_names) + " learning, ";
  words += series.law == Law::exponential_d
               ? fmt::format("kd = {} exp({:g} t)", significant(gains.kd), gains.growth)
               : fmt::format("kp = {} and kd = {}", significant(gains.kp), significant(gains.kd));
  words += series.rate ? fmt::format(", at {:g} Hz", *series.rate) : ", in continuous time";
  if (series.cutoff_hz) words += fmt::format(", filtered at {} Hz", significant(*series.cutoff_hz));
  return words;
}

std::string series_text(const TrialSeries& series, const LearningOptions& options) {
  TextRows rows{{"Trial", "Servo error", "Tool error", "Servo torque", "Crank error", "Crank torque"}};
  for (const TrialRecord& trial : series.trials) {
    rows.push_back(
        {std::to_string(rows.size()), fmt::format("{:.3e} rad", trial.peak_error.servo),
         significant(trial.peak_tool_error * 1e6) + " um", significant(trial.peak_torque.servo) + " N m",
         fmt::format("{:.3e} rad", trial.peak_error.crank), significant(trial.peak_torque.crank) + " N m"});
  }
  for (auto& row : rows) row.resize(options.servo_only ? 4 : 6);
  return fmt::format("\nWith {}.\nTrial 1 has {}. These gains need a sample rate above {} Hz.\n\n{}",
                     controller_words(series),
                     series.starts_from_model ? fmt::format("the torque of a model with masses {:+g} % out",
                                                            100 * options.mass_error)
                                              : "no feed-forward",
                     significant(series.least_stable_rate), text_table(rows, 0));
}

Panel by_trial_panel(const Learning& learning, const char* title, const char* unit,
                     const std::function<double(const TrialRecord&)>& value) {
  Panel panel{.title = title, .x = {"Trial"}, .y = {.label = unit, .logarithmic = true}};
  for (const TrialSeries& series : learning.series) {
    Series curve{name_of(series.law, law_names), {}, Series::Style::line, static_cast<int>(series.law)};
    for (const TrialRecord& trial : series.trials)
      curve.points.push_back({curve.points.size() + 1.0, std::max(value(trial), 1e-16)});
    panel.series.push_back(curve);
    panel.series.push_back({"", curve.points, Series::Style::dots, curve.colour});
  }
  if (learning.options.trials <= 12) panel.x.tick_step = 1;
  return panel;
}

/// The first trials and the last. Errors fall by decades, so they are drawn by size on a logarithmic axis.
Panel in_time_panel(const TrialSeries& series, const char* motor, double Joints::*joint, bool of_errors) {
  Panel panel{.title = fmt::format("{} {}: {}", motor, of_errors ? "error" : "torque",
                                   name_of(series.law, law_names)),
              .x = {"Time (s)"},
              .y = {.label = of_errors ? "Size (rad)" : "N m", .logarithmic = of_errors}};
  const std::size_t count = std::min(series.trials.size(), trials_drawn);
  const double floor = std::max(1e-16, series.trials[series.best].peak_error.*joint / 1e3);
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t trial = k + 1 == count ? series.trials.size() - 1 : k;
    Series curve{
        fmt::format("{}{}", k == 0 ? "Trial " : "", trial + 1), {}, Series::Style::line, static_cast<int>(k)};
    for (std::size_t i = 0; i < series.times.size(); ++i) {
      curve.points.push_back(
          {series.times[i], of_errors ? std::max(floor, std::abs(series.trials[trial].errors[i].*joint))
                                      : series.trials[trial].torques[i].*joint});
    }
    panel.series.push_back(std::move(curve));
  }
  return panel;
}

}  // namespace

std::string text_of(const Learning& learning) {
  const LearningOptions& options = learning.options;
  std::string text = fmt::format(
      "Simulated, with {}, {} and a disturbance of {} N m.\nEach figure is the peak over a turn.\n",
      options.servo_only ? "the crank at constant speed" : "both motors under torque control",
      options.encoder_step > 0 ? fmt::format("encoders of {:.0f} counts", two_pi / options.encoder_step)
                               : "ideal sensors",
      significant(learning.disturbance));
  for (const TrialSeries& series : learning.series) text += series_text(series, options);
  return text;
}

Json json_of(const Learning& learning) {
  const bool servo_only = learning.options.servo_only;
  Json json{{"servo_only", servo_only}, {"disturbance_Nm", learning.disturbance}};
  for (const TrialSeries& series : learning.series) {
    Json law{{"law", name_of(series.law, law_names)},
             {"kp", series.feedback.kp},
             {"kd", series.feedback.kd},
             {"rate_hz", or_null(series.rate)},
             {"least_stable_rate_hz", series.least_stable_rate},
             {"filter_hz", or_null(series.cutoff_hz)},
             {"best_trial", series.best + 1},
             {"stopped", series.stopped}};
    for (const TrialRecord& trial : series.trials) {
      law["trials"].push_back({{"crank_error_rad", trial.peak_error.crank},
                               {"servo_error_rad", trial.peak_error.servo},
                               {"tool_error_um", trial.peak_tool_error * 1e6},
                               {"crank_torque_Nm", servo_only ? Json() : Json(trial.peak_torque.crank)},
                               {"servo_torque_Nm", trial.peak_torque.servo}});
    }
    json["laws"].push_back(std::move(law));
  }
  return json;
}

CsvTable csv_of(const Learning& learning) {
  CsvTable table{
      {"law", "trial", "time_s", "servo_error_rad", "servo_torque_Nm", "crank_error_rad", "crank_torque_Nm"}};
  table.header.resize(learning.options.servo_only ? 5 : 7);
  for (const TrialSeries& series : learning.series) {
    for (std::size_t k = 0; k < series.trials.size(); ++k) {
      const TrialRecord& trial = series.trials[k];
      for (std::size_t i = 0; i < series.times.size(); ++i) {
        table.rows.push_back({name_of(series.law, law_names), k + 1.0, series.times[i], trial.errors[i].servo,
                              trial.torques[i].servo, trial.errors[i].crank, trial.torques[i].crank});
        table.rows.back().resize(table.header.size());
      }
    }
  }
  return table;
}

Figure figure_of(const Learning& learning) {
  Figure figure{"Learning control, simulated",
                2,
                {by_trial_panel(learning, "Peak joint error by trial", "rad",
                                [](const TrialRecord& trial) { return trial.peak_error.largest(); }),
                 by_trial_panel(learning, "Peak tool error by trial", "µm",
                                [](const TrialRecord& trial) { return trial.peak_tool_error * 1e6; })}};
  for (const TrialSeries& series : learning.series) {
    for (const bool of_errors : {true, false})
      figure.panels.push_back(in_time_panel(series, "Servo", &Joints::servo, of_errors));
    if (learning.options.servo_only) continue;
    for (const bool of_errors : {true, false})
      figure.panels.push_back(in_time_panel(series, "Crank", &Joints::crank, of_errors));
  }
  return figure;
}

}  // namespace heavyspot::linkage
