#include "workspace/workspace.h"

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>

#include "formats/job_file.h"
#include "formats/path_fence.h"
#include "formats/toml_json.h"
#include "support/refusal.h"
#include "support/scratch_folder.h"
#include "workspace/archive.h"
#include "workspace/job_folder.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

TEST(Workspace, OpensTheSampleOfEachSchemaVersion) {
  int samples = 0;
  for (const auto& sample : std::filesystem::directory_iterator("tests/workspace/samples")) {
    const ScratchFolder scratch;
    std::filesystem::copy_file(sample, scratch.path("workspace.sqlite"));
    const Workspace workspace(scratch.path(""));
    const StoredJob job = workspace.job(1);
    EXPECT_EQ(job.machine_name, "Pump 7");
    EXPECT_EQ(read_job_file(WrittenJob(job.document, workspace.job_folder(1)).path()).runs.size(), 3U);
    EXPECT_THAT(workspace.coefficients(1), HasSubstr("per_mass"));
    ++samples;
  }
  EXPECT_GT(samples, 0);
}

TEST(Workspace, RefusesANewerSchemaAndASecondStation) {
  const ScratchFolder scratch;
  const auto open = [&] { return Workspace(scratch.path("")).root(); };
  {
    const Workspace first(scratch.path(""));
    EXPECT_THAT(refusal(open), HasSubstr("another station"));
  }
  std::string bytes = scratch.read("workspace.sqlite");
  bytes.at(63) = 99;  // The low byte of user_version
  scratch.write("workspace.sqlite", bytes);
  EXPECT_THAT(refusal(open), HasSubstr("a newer Heavyspot"));
}

TEST(Workspace, UndoesADeletionAndErasesOnlyWhatIsDeleted) {
  const ScratchFolder scratch;
  Workspace workspace(scratch.path(""));
  const Json document{{"title", "t"}, {"run", {{{"name", "a"}}, {{"name", "b"}}}}};
  const Id job = workspace.add_job(workspace.machine_named("fan"), document);
  const Path recording = workspace.job_folder(job) / "a.wav";
  write_file(recording, "x", Overwrite::refuse);
  workspace.set_deleted(Workspace::Kind::job, job, true);
  EXPECT_EQ(workspace.contents()["jobs"][0]["deleted"], 1);
  workspace.set_deleted(Workspace::Kind::job, job, false);
  EXPECT_EQ(workspace.job(job).document, document);
  EXPECT_THAT(refusal([&] { workspace.erase_job(job); }), HasSubstr("only a deleted job"));
  EXPECT_TRUE(exists(recording));
  workspace.set_deleted(Workspace::Kind::job, job, true);
  workspace.erase_job(job);
  EXPECT_FALSE(exists(recording));
  EXPECT_NE(workspace.add_job(workspace.machine_named(" FAN "), document), job);
  EXPECT_EQ(workspace.contents()["machines"].size(), 1U);
}

Json document_of_revision(std::int64_t revision) {
  return {{"title", revision}, {"run", std::vector<Json>(1 + revision % 5, {{"name", revision}})}};
}

/// Opens the workspace and saves for ever, telling `pipe` of each save that returned.
[[noreturn]] void save_until_killed(const Path& root, int pipe) {
  Workspace workspace(root);
  for (std::int64_t revision = workspace.revision_of(1);;) {
    revision = workspace.save_job(1, revision, document_of_revision(revision + 1));
    if (write(pipe, &revision, sizeof revision) < 0) _exit(1);
  }
}

TEST(Workspace, HoldsEveryFinishedSaveWholeAfterAHundredKills) {
  const ScratchFolder scratch;
  {
    Workspace workspace(scratch.path(""));
    workspace.add_job(workspace.machine_named("fan"), document_of_revision(1));
  }
  std::mt19937 dice(7);
  std::int64_t promised = 0;
  for (int round = 0; round < 100 || promised == 0; ++round) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) save_until_killed(scratch.path(""), ends[1]);
    close(ends[1]);
    usleep(dice() % (200 * (round + 1)));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    while (read(ends[0], &promised, sizeof promised) > 0) continue;
    close(ends[0]);
    const StoredJob job = Workspace(scratch.path("")).job(1);
    ASSERT_GE(job.revision, promised);
    ASSERT_EQ(job.document, document_of_revision(job.revision));
  }
}

TEST(JobFolder, KeepsEveryValueThroughJsonAndBack) {
  const Json document = Json::parse(R"({"a b": "\"\n.", "n": [1, 0.1, 1e-7, -3], "yes": true,
      "t": {"inner": {"ü.x": []}}, "run": [{"weights": {"A": [{"mass": "1 g"}]}}, {}]})");
  EXPECT_EQ(json_from_toml(TomlValue::parse(toml_from_json(document).text, "job.toml")), document);
}

TEST(JobFolder, RefusesANameThatLeavesThroughALink) {
  const ScratchFolder scratch;
  std::filesystem::create_directory(scratch.path("job"));
  std::filesystem::create_directory_symlink(scratch.path(""), scratch.path("job/link"));
  EXPECT_THAT(refusal([&] { return path_within(scratch.path("job"), "link/a.csv"); }),
              HasSubstr("outside-workspace"));
}

TEST(Archive, RefusesEntriesThatLeaveTheFolderOrGrowPastTheLimit) {
  const ScratchFolder from;
  const ScratchFolder to;
  from.write("a.csv", std::string(2000, 'x'));
  std::filesystem::create_directory(to.path("job"));
  pack_archive(from.path(""), "..", to.path("up.zip"));
  EXPECT_THAT(refusal([&] { unpack_archive(to.path("up.zip"), to.path("job")); }),
              HasSubstr("outside-workspace"));
  pack_archive(from.path(""), "in", to.path("in.zip"));
  EXPECT_THAT(refusal([&] { unpack_archive(to.path("in.zip"), to.path("job"), 1999); }),
              HasSubstr("too-large"));
  EXPECT_THAT(files_in(to.path("")), testing::ElementsAre("in.zip", "up.zip"));
}

}  // namespace
}  // namespace heavyspot
