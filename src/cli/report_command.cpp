#include "cli/report_command.h"

#include "app/report_job.h"

namespace heavyspot {
namespace {

Reply run_report(const Arguments& arguments, const Progress& progress) {
  const std::string output = arguments.at("--output");
  if (extension_of(output) != ".pdf") throw BadInput(code::bad_value, "--output: end the name in .pdf");
  NewFile file(output, arguments.overwrite());
  const JobReport report = report_job(arguments.at("JOB"), "", progress);
  file.append(report.pdf);
  file.finish();
  return {.text = [=] { return "Wrote " + output + "\n"; },
          .json =
              [=] {
                return Json{{"output", output}};
              },
          .warnings = report.warnings};
}

}  // namespace

Command report_command() {
  return {.name = "report",
          .summary = "Write a job and its answer as a PDF",
          .example = "job.toml --output report.pdf",
          .options{{"JOB", "The job file", Option::Kind::required},
                   {"--output", "The PDF file to write", Option::Kind::required}},
          .run = run_report};
}

}  // namespace heavyspot
