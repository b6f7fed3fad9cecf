#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "core/progress.h"
#include "server/routes.h"
#include "workspace/job_folder.h"
#include "workspace/workspace.h"

namespace heavyspot {

/// A stored job with its files written, as the command line would find it.
struct OpenJob {
  StoredJob stored;
  WrittenJob files;
  Progress progress;

  [[nodiscard]] Json located(const Warnings& warnings) const;
};

/// Does one piece of work at a time on each job, and knows how far it is.
class JobDesk {
 public:
  using Work = std::function<Response(const OpenJob&)>;

  explicit JobDesk(Workspace& workspace) : workspace_(workspace) {}

  /// An Error that `work` throws is answered with its place in the job's document. Given `only_run`, a run
  /// with no measurements, the job has that in place of its own: it can then be read, but not loaded.
  [[nodiscard]] Response work_on(Id job, const Work& work, const std::optional<Json>& only_run = {});
  /// The job's `revision`, and the `stage` and `share` of any work in hand.
  [[nodiscard]] Json status(Id job);

 private:
  struct Seat {
    std::mutex working;
    std::string stage;
    double share = 0;
  };
  Seat& seat_of(Id job);

  Workspace& workspace_;
  std::mutex mutex_;
  std::map<Id, Seat> seats_;
};

}  // namespace heavyspot
