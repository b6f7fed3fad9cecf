#include "cli/balance_commands.h"

#include <memory>

#include "app/balance_job.h"
#include "report/balance_report.h"
#include "report/trial_report.h"

namespace heavyspot {
namespace {

Reply run_balance(const Arguments& arguments, const Progress& progress) {
  const auto done = std::make_shared<const BalancedJob>(balance_job(arguments.at("JOB"), progress));
  if (arguments.has("--save-model")) save_model(*done, arguments.at("--save-model"), arguments.overwrite());
  if (arguments.has("--save-coefficients")) {
    save_coefficients(*done, arguments.at("--save-coefficients"), arguments.overwrite());
  }
  return {.text = [done] { return balance_text(done->job, done->result); },
          .json = [done] { return balance_json(done->job, done->result); },
          .warnings = done->result.warnings,
          .figure = [done] { return balance_figure(done->job, done->result); }};
}

Reply run_trial(const Arguments& arguments, const Progress& progress) {
  const auto done = std::make_shared<const AdvisedJob>(suggest_trial(arguments.at("JOB"), progress));
  return {.text = [done] { return trial_text(done->job, done->advice); },
          .json = [done] { return trial_json(done->job, done->advice); },
          .warnings = done->job.warnings};
}

Reply run_what_if(const Arguments& arguments, const Progress& progress) {
  const auto weights = arguments.all("--weight", [](const std::string& typed) { return typed; });
  const auto done = std::make_shared<const BalancedJob>(try_weights(arguments.at("JOB"), weights, progress));
  return {.text = [done] { return what_if_text(done->job, done->result); },
          .json = [done] { return what_if_json(done->job, done->result); },
          .warnings = done->result.warnings,
          .figure = [done] { return balance_figure(done->job, done->result); }};
}

}  // namespace

Command balance_command() {
  return {.name = "balance",
          .summary = "Say what weights to fit, and where",
          .example = "job.toml --plot answer.png",
          .options = {{"JOB", "The job file", Option::Kind::required},
                      {"--save-coefficients", "Write the influence coefficients to FILE, for the next job"},
                      {"--save-model", "Write the rotor as a run-up fitted it to FILE"}},
          .plots = true,
          .run = run_balance};
}

Command trial_command() {
  return {.name = "trial",
          .summary = "Suggest the next trial weight: its plane, a safe mass and an angle",
          .example = "job.toml",
          .options = {{"JOB", "The job file, with the runs so far", Option::Kind::required}},
          .run = run_trial};
}

Command what_if_command() {
  return {.name = "what-if",
          .summary = "Predict the vibration for weights that you name",
          .example = R"(job.toml --weight "A: 2 g @ 240" --weight "B: 1 g @ hole 6")",
          .options = {{"JOB", "The job file", Option::Kind::required},
                      {"--weight", "A piece on the rotor beyond as found, with its plane; repeat for each",
                       Option::Kind::repeated}},
          .plots = true,
          .run = run_what_if};
}

}  // namespace heavyspot
