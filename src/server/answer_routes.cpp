#include "server/answer_routes.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <memory>

#include "app/balance_job.h"
#include "app/load_job.h"
#include "app/report_job.h"
#include "app/rotor_analyses.h"
#include "formats/coefficients_file.h"
#include "formats/job_file.h"
#include "report/balance_report.h"
#include "report/instruction_text.h"
#include "report/page_views.h"
#include "report/rotor_reports.h"
#include "server/job_desk.h"
#include "workspace/archive.h"

namespace heavyspot {
namespace {

std::string as_confirmed(const std::vector<std::string>& lines) {
  return fmt::format("{}", fmt::join(lines, "\n"));
}

/// The job's file, once any geometry that its method trusts has been checked as it now stands.
Path confirmed_path(const OpenJob& open) {
  const std::vector<std::string> geometry = geometry_to_confirm(read_job_file(open.files.path()).job);
  if (!geometry.empty() && as_confirmed(geometry) != open.stored.confirmed) {
    throw CannotAnswer(code::geometry_unconfirmed,
                       "this method cannot notice a wrong geometry: check it at the machine and confirm it");
  }
  return open.files.path();
}

Json setup_reply(const OpenJob& open) {
  const Job job = read_job_file(open.files.path()).job;
  Json reply = directions_view(job);
  const std::vector<std::string> geometry = geometry_to_confirm(job);
  reply["geometry"] = geometry;
  reply["is_confirmed"] = geometry.empty() || as_confirmed(geometry) == open.stored.confirmed;
  return reply;
}

Json rotor_reply(const OpenJob& open) {
  const RotorLayout layout = show_rotor(open.files.rotor_path(), open.files.path());
  Json reply = json_of(layout);
  reply["figure"] = figure_view(figure_of(layout));
  return reply;
}

/// Checks a run's weights before a start is spent on them.
Json next_run_reply(const OpenJob& open) {
  const JobFile file = read_job_file(open.files.path());
  return totals_view(file.job, file.runs.front().run);
}

Json runs_reply(const OpenJob& open) {
  const Job job = load_job(open.files.path(), open.progress);
  Json reply;
  try {
    reply = runs_view(job, advise_trial(job));
  } catch (const Error& error) {
    // The runs are good whether or not a trial can be suggested.
    reply = runs_view(job, std::nullopt);
    reply["no_trial"] = warnings_json({{error.code(), error.what()}})[0];
  }
  reply["warnings"] = open.located(job.warnings);
  return reply;
}

Json answer_reply(const OpenJob& open, Workspace& workspace) {
  const auto [job, result] = balance_job(confirmed_path(open), open.progress);
  const Json answer = balance_json(job, result);
  workspace.set_outcome(open.stored.id, open.stored.revision,
                        answer.value("/verdict/last_run"_json_pointer, "answered"));
  return {{"answer", answer},
          {"text", balance_text(job, result)},
          {"change", change_text(job, result)},
          {"planes", planes_view(job, result)},
          {"before_after", before_after_view(job, result)},
          {"figure", figure_view(balance_figure(job, result))},
          {"warnings", open.located(result.warnings)}};
}

Json what_if_reply(const OpenJob& open, const std::vector<std::string>& weights) {
  const auto [job, result] = try_weights(confirmed_path(open), weights, open.progress);
  return {{"answer", what_if_json(job, result)}};
}

Response report_reply(const OpenJob& open) {
  const std::string about = fmt::format("Machine: {}. Printed {:%F}.", open.stored.machine_name,
                                        fmt::localtime(std::time(nullptr)));
  return {report_job(confirmed_path(open), about, open.progress).pdf, "application/pdf"};
}

Response export_reply(const OpenJob& open, const Workspace& workspace) {
  const std::string name = fmt::format("job-{}", open.stored.id);
  const Path archive = workspace.root() / (name + ".zip");
  pack_archive(open.files.path().parent_path(), name, archive);
  return Response::of_temporary_file(archive, "application/zip");
}

}  // namespace

void add_answer_routes(Routes& routes, Workspace& workspace) {
  const auto desk = std::make_shared<JobDesk>(workspace);
  const auto on_job = [desk](const JobDesk::Work& work, const std::optional<Json>& only_run = {}) {
    return [=](const Request& request) { return desk->work_on(request.id(), work, only_run); };
  };
  const std::optional<Json> bare_run(std::in_place, Json::object());
  routes.get("/api/jobs/:id/setup", on_job(setup_reply, bare_run));
  routes.get("/api/jobs/:id/rotor", on_job(rotor_reply, bare_run));
  routes.get("/api/jobs/:id/runs", on_job(runs_reply));
  routes.get("/api/jobs/:id/answer",
             on_job([&](const OpenJob& open) { return answer_reply(open, workspace); }));
  routes.get("/api/jobs/:id/report.pdf", on_job(report_reply));
  routes.get("/api/jobs/:id/export.zip",
             on_job([&](const OpenJob& open) { return export_reply(open, workspace); }));
  routes.post("/api/jobs/:id/coefficients", on_job([&](const OpenJob& open) {
                const auto [job, result] = balance_job(confirmed_path(open), open.progress);
                return Json{{"id", workspace.add_coefficients(open.stored.id,
                                                              coefficients_text(job, result.machine))}};
              }));
  routes.post("/api/jobs/:id/what-if", [desk](const Request& request) {
    return desk->work_on(request.id(),
                         [&](const OpenJob& open) { return what_if_reply(open, request.json()); });
  });
  routes.post("/api/jobs/:id/next-run", [desk](const Request& request) {
    return desk->work_on(request.id(), next_run_reply, std::optional<Json>(std::in_place, request.json()));
  });
  // The page sends the words that it showed, so that a change from another tab is not confirmed unseen.
  routes.put("/api/jobs/:id/confirmed", [&](const Request& request) {
    workspace.confirm_geometry(request.id(), as_confirmed(request.json()));
    return Response();
  });
  routes.events("/api/jobs/:id/events", std::chrono::milliseconds(200), [desk](const Request& request) {
    return [desk, job = request.id(), last = std::string()]() mutable {
      const std::string now = desk->status(job).dump();
      return std::exchange(last, now) == now ? "" : now;
    };
  });
}

}  // namespace heavyspot
