#include "app/reproduce_udl.h"

#include "balance/balance.h"
#include "balance/rig_job.h"
#include "balance/udl/network.h"
#include "formats/rig_file.h"

namespace heavyspot {
namespace {

constexpr double usual_run_s = 15;
constexpr double longest_run_s = 120;
constexpr double scoring_turns = 40;
/// A trial weight is this share of the weights that one run finds.
constexpr double trial_share = 0.8;

ComplexVector ideal_weights(const Job& job) {
  const Result result = balance(job);
  return ComplexVector::NullaryExpr(std::ssize(job.planes),
                                    [&](Index p) { return result.corrections[p].ideal; });
}

/// A rig, its first run, and what any weights do to it.
class TestBed {
 public:
  explicit TestBed(Rig rig) : rig_(std::move(rig)), job_(job_on(rig_, Method::one_run)) {
    rig_.duration = rig_.duration.value_or(usual_run_s);
    if (rig_.speed.points().size() > 1 || rig_.duration > longest_run_s || rig_.planes.empty()) {
      throw BadInput(code::bad_value, "the rig needs planes, one speed, and a duration of up to 120 s");
    }
    const ComplexVector none = ComplexVector::Zero(std::ssize(rig_.planes));
    job_.runs.push_back(run_on(rig_, none, "as found"));
    before_ = motion_with(none);
  }

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] double reduction(const ComplexVector& weights) const {
    return 1 - motion_with(weights) / before_;
  }

  [[nodiscard]] Job with_run(Job job, const ComplexVector& weights) const {
    Rig rig = rig_;
    rig.seed += job.runs.size();
    job.runs.push_back(run_on(rig, weights, "run " + std::to_string(job.runs.size() + 1)));
    return job;
  }

  /// Trial runs, read by the sensors of motion alone, as in the paper.
  [[nodiscard]] Job with_trials(double mass) const {
    Job job = job_;
    job.method = Method::influence;
    job.solve.independence = 0;
    for (Sensor& sensor : job.sensors)
      sensor.importance = sensor.scale.unit.dimension == Dimension::force ? 0 : 1;
    const Index planes = std::ssize(job.planes);
    for (Index p = 0; p < planes; ++p) job = with_run(std::move(job), mass * ComplexVector::Unit(planes, p));
    return job;
  }

 private:
  [[nodiscard]] double motion_with(const ComplexVector& weights) const {
    Rig rig = rig_;
    rig.duration = scoring_turns * two_pi / rig.speed.top_speed();
    for (RigSensor& sensor : rig.sensors) sensor.noise = 0;
    const Run run = run_on(rig, weights, "");
    const ComplexVector vibration = vibration_in(job_, run);
    double size = 0;
    for (std::size_t s = 0; s < rig.sensors.size(); ++s) {
      if (rig.sensors[s].unit.dimension == Dimension::force) continue;
      const Phasor to_displacement =
          calibration_factor({rig.sensors[s].unit}, Dimension::length, {rig.speed.top_speed()});
      size = std::hypot(size, std::abs(to_displacement * vibration(s)) / rig.sensors[s].unit.in_si);
    }
    return size;
  }

  Rig rig_;
  Job job_;
  double before_ = 0;
};

template <class Weights>
UdlReproduction::Score score(const TestBed& bed, std::string method, int runs, int seeds,
                             const Weights& weights_for) {
  UdlReproduction::Score found{std::move(method), runs};
  try {
    for (int seed = 1; seed <= seeds; ++seed) found.reductions.push_back(bed.reduction(weights_for(seed)));
  } catch (const CannotAnswer& refusal) {
    found.reductions.clear();
    found.refusal = refusal.what();
  }
  return found;
}

std::vector<UdlReproduction::Score> scores_on(const TestBed& bed, const ReproduceOptions& options,
                                              const std::function<void(double)>& done) {
  const one_run::Identified physics = one_run::identify(bed.job());
  const udl::Signals signals = udl::signals_of(bed.job(), bed.job().runs.front());
  const ComplexVector direct = ideal_weights(bed.job());
  const Job trials = bed.with_trials(trial_share * direct.norm() / std::sqrt(direct.size()));
  const int trial_runs = trials.runs.size();
  const auto trained = [&](int seed, udl::Loss loss) {
    const bool is_published = loss == udl::Loss::as_published;
    Job job = bed.job();
    job.udl.seed = seed;
    if (is_published) job.udl.epochs = options.epochs;
    const Progress each([&](std::string_view, double share) {
      done(((is_published ? 0 : options.seeds) + seed - 1 + share) / (2 * options.seeds));
    });
    return ComplexVector(-udl::learn_unbalance(job, signals, physics, loss, each).unbalance);
  };
  const auto trimmed = [&](const Job& job) { return ideal_weights(bed.with_run(job, ideal_weights(job))); };
  return {score(bed, "udl as published", 1, options.seeds,
                [&](int seed) { return trained(seed, udl::Loss::as_published); }),
          score(bed, "udl with physics", 1, options.seeds,
                [&](int seed) { return trained(seed, udl::Loss::with_physics); }),
          score(bed, "one-run", 1, 1, [&](int) -> const ComplexVector& { return direct; }),
          score(bed, "one-run and a trim", 2, 1, [&](int) { return trimmed(bed.job()); }),
          score(bed, "influence", trial_runs, 1, [&](int) { return ideal_weights(trials); }),
          score(bed, "influence and a trim", trial_runs + 1, 1, [&](int) { return trimmed(trials); })};
}

}  // namespace

UdlReproduction reproduce_udl(const std::vector<Path>& rig_files, const ReproduceOptions& options,
                              const Progress& progress) {
  if (rig_files.empty())
    throw BadInput(code::missing_key, "name a rig file or more, such as examples/four-disc/rig.toml");
  UdlReproduction reproduction{options.epochs};
  for (const Path& path : rig_files) {
    RigFile file = read_rig_file(path);
    const auto done = [&](double share) {
      progress("Training the networks", (reproduction.rigs.size() + share) / rig_files.size());
    };
    auto scores =
        at_place(path.string(), [&] { return scores_on(TestBed(std::move(file.rig)), options, done); });
    reproduction.rigs.push_back(
        {file.title.empty() ? path.filename().string() : file.title, std::move(scores)});
  }
  return reproduction;
}

}  // namespace heavyspot
