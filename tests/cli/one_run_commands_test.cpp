#include <gmock/gmock.h>

#include "app/load_job.h"
#include "balance/balance.h"
#include "balance/rig_job.h"
#include "core/text.h"
#include "formats/rig_file.h"
#include "support/job_text.h"
#include "support/refusal.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

const udl::Options small_network{.first_filters = 32, .second_filters = 16};

/// The distance between the network's weights and the direct ones, as a share of those.
double network_from_direct(Job job) {
  job.method = Method::one_run;
  const Result direct = balance(job);
  job.method = Method::udl;
  job.udl = small_network;
  job.udl.epochs = 25;
  const Result learnt = balance(job);
  double distance = 0;
  double size = 0;
  for (std::size_t p = 0; p < job.planes.size(); ++p) {
    distance += std::norm(learnt.corrections[p].ideal - direct.corrections[p].ideal);
    size += std::norm(direct.corrections[p].ideal);
  }
  return std::sqrt(distance / size);
}

std::string example_text(const std::string& path) {
  std::ifstream in(path);
  return {std::istreambuf_iterator<char>(in), {}};
}

std::string udl_example(const std::string& more) {
  const std::string folder = std::filesystem::absolute("examples/four-disc/");
  std::string job = example_text(folder + "udl.toml");
  job = replace_all(job, "= \"rotor.toml", "= \"" + folder + "rotor.toml");
  job = replace_all(job, "= \"run.csv", "= \"" + folder + "run.csv");
  return job.substr(0, job.find("[udl]")) + "[udl]\n" + more;
}

TEST(OneRunCommands, TheExamplesFindWhatTheirRigsHide) {
  const Outcome direct = run_program({"balance", "examples/four-disc/one-run.toml", "--json"});
  EXPECT_LT(std::abs(correction_of(direct, 0) + at_degrees(3, 220)), 0.1);
  EXPECT_LT(std::abs(correction_of(direct, 1) + at_degrees(5, 160)), 0.1);
  const ScratchFolder folder;
  const Outcome learnt =
      run_program({"balance", "examples/fleet/next.toml", "--json", "--plot", folder.path("fleet.svg")});
  EXPECT_LT(std::abs(correction_of(learnt, 0) + at_degrees(7.3, 305)), 0.4);
  EXPECT_EQ(learnt.json()["history"]["jobs"][5]["job"], "rotor-6.toml");
  EXPECT_THAT(run_program({"balance", "examples/fleet/next.toml"}).out,
              HasSubstr("Learnt from 6 finished jobs"));
}

TEST(Udl, AgreesWithTheDirectSolution) {
  EXPECT_LT(network_from_direct(load_job("examples/four-disc/udl.toml")), 0.01);
}

TEST(Udl, AgreesWithThreePlanesOtherSensorsRunoutAndWeightsOn) {
  Rig rig = read_rig_file("examples/four-disc/rig.toml").rig;
  rig.duration = 2;
  rig.rate_hz = 2048;
  rig.keyphase.angle = 1;
  rig.planes.push_back({"C", 0.260, 0.03});
  for (RigSensor& sensor : rig.sensors) {
    sensor.pickup.direction = pi / 4;
    sensor.noise /= 4;
  }
  rig.sensors[0] = {"v", parse_sensor_unit("mm/s"), {0.110, pi / 4, Dimension::velocity}};
  rig.sensors[2].runout = {2e-5, 1e-5};
  Job job = job_on(rig, Method::udl);
  job.runs.push_back(run_on(rig, ComplexVector::Constant(3, 1e-3), "run"));
  EXPECT_LT(network_from_direct(job), 0.01);

  job.runs.push_back(run_on(rig, ComplexVector::Constant(3, {-1e-3, 1e-3}), "trim"));
  EXPECT_LT(network_from_direct(job), 0.01);

  rig.duration = 0.8;
  job.runs = {run_on(rig, ComplexVector::Zero(3), "short")};
  EXPECT_THAT(refusal([&] { return balance(job); }), HasSubstr("needs 24 unbroken turns"));
  job.runs[0].recordings.clear();
  EXPECT_THAT(refusal([&] { return balance(job); }), HasSubstr("must be in one recording"));
}

TEST(Udl, IsSeededPlotsAndRefusesWhenUntrained) {
  const ScratchFolder folder;
  const std::string job = udl_example("filters = [16, 16]\nepochs = 25\n");
  const Outcome first = balance_text(folder, job, {"--json", "--plot", folder.path("udl.svg")});
  EXPECT_EQ(first.json()["udl"]["losses"].size(), 25);
  EXPECT_EQ(balance_text(folder, job + "threads = 2").out, first.out);
  EXPECT_NE(correction_of(balance_text(folder, job + "seed = 2")), correction_of(first));
  EXPECT_EQ(balance_text(folder, udl_example("filters = [16, 16]\nepochs = 1")).json()["error"]["code"],
            "not-trained");
  EXPECT_THAT(balance_text(folder, udl_example("filters = [100, 64]")).out,
              HasSubstr("100 is no multiple of 16"));
}

TEST(HistoryFile, NeedsEachPastJobOnce) {
  const ScratchFolder folder;
  const std::string job = example_text("examples/fleet/next.toml");
  EXPECT_THAT(balance_text(folder, replace_all(job, "rotor-2", "./rotor-1")).out, HasSubstr("listed twice"));
  EXPECT_THAT(balance_text(folder, replace_all(job, "history = ", "# ")).out,
              HasSubstr("needs finished jobs"));
  EXPECT_THAT(balance_text(folder, job).out, HasSubstr("rotor-1.toml"));
}

TEST(ReproduceUdl, TheLossAsPublishedLeavesTheAnswerToChanceAndNoWeightIsShown) {
  const ScratchFolder folder;
  folder.write("rotor.toml", example_text("examples/four-disc/rotor.toml"));
  const std::string rig =
      folder.write("rig.toml", replace_all(example_text("examples/four-disc/rig.toml"), "15 s", "2 s"));
  const Outcome outcome = run_program({"reproduce", "udl", rig, "--seeds", "1", "--epochs", "4", "--json",
                                       "--plot", folder.path("spread.svg")});
  const Json methods = outcome.json()["rigs"][0]["methods"];
  EXPECT_EQ(methods[0]["method"], "udl as published");
  EXPECT_LT(methods[0]["reductions"][0], 0.85);
  for (std::size_t k = 1; k < methods.size(); ++k) EXPECT_GT(methods[k]["reductions"][0], 0.97) << methods[k];
  EXPECT_THAT(outcome.out, testing::Not(HasSubstr("mass_g")));
}

}  // namespace
}  // namespace heavyspot
