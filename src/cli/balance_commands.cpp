#include "cli/balance_commands.h"

#include <memory>

#include "app/balance_job.h"
#include "report/balance_report.h"

namespace heavyspot {
namespace {

Reply run_balance(const Arguments& arguments, const Progress& progress) {
  const auto done = std::make_shared<const BalancedJob>(balance_job(arguments.at("JOB"), progress));
  if (arguments.has("--save-coefficients")) {
    save_coefficients(*done, arguments.at("--save-coefficients"), arguments.overwrite());
  }
  return {.text = [done] { return balance_text(done->job, done->result); },
          .json = [done] { return balance_json(done->job, done->result); },
          .warnings = done->result.warnings,
          .figure = [done] { return balance_figure(done->job, done->result); }};
}

}  // namespace

Command balance_command() {
  return {.name = "balance",
          .summary = "Say what weights to fit, and where",
          .example = "job.toml --plot answer.png",
          .options = {{"JOB", "The job file", Option::Kind::required},
                      {"--save-coefficients", "Write the influence coefficients to FILE, for the next job"}},
          .plots = true,
          .run = run_balance};
}

}  // namespace heavyspot
