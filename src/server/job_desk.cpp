#include "server/job_desk.h"

namespace heavyspot {

Json OpenJob::located(const Warnings& warnings) const {
  Json all = warnings_json(warnings);
  for (Json& warning : all) warning.update(files.locate(warning["message"]));
  return all;
}

JobDesk::Seat& JobDesk::seat_of(Id job) {
  const std::scoped_lock lock(mutex_);
  return seats_[job];
}

Response JobDesk::work_on(Id job, const Work& work, const std::optional<Json>& only_run) {
  const Path folder = workspace_.job_folder(job);
  Seat& seat = seat_of(job);
  const std::scoped_lock working(seat.working);
  const Progress progress([&](std::string_view stage, double share) {
    const std::scoped_lock lock(mutex_);
    seat.stage = stage;
    seat.share = share;
  });
  progress("", 0);

  StoredJob stored = workspace_.job(job);
  Json document = stored.document;
  if (only_run) {
    document["run"] = Json::array({*only_run});
    document["run"][0]["recording"] = "none";
  }
  const OpenJob open{std::move(stored), WrittenJob(std::move(document), folder), progress};
  try {
    return work(open);
  } catch (const Error& error) {
    return refusal_of(error, open.files.locate(error.what()));
  }
}

Json JobDesk::status(Id job) {
  const std::int64_t revision = workspace_.revision_of(job);
  const Seat& seat = seat_of(job);
  const std::scoped_lock lock(mutex_);
  return {{"revision", revision}, {"stage", seat.stage}, {"share", seat.share}};
}

}  // namespace heavyspot
