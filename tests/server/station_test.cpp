#include "server/station.h"

#include <gmock/gmock.h>

#include "app/balance_job.h"
#include "report/balance_report.h"
#include "server/station_client.h"
#include "support/scratch_folder.h"
#include "workspace/archive.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

class StationTest : public testing::Test {
 protected:
  Heard ask(const std::string& method, const std::string& path, const std::string& body = "") {
    return call(station->port(), method, path, body);
  }
  std::string add_job(const Json& document = Json::object()) {
    const Json asked{{"machine", "fan"}, {"document", document}};
    return "/api/jobs/" + ask("POST", "/api/jobs", asked.dump()).json().at("id").dump();
  }
  Heard upload(const std::string& job, const std::string& name, const std::string& bytes) {
    return ask("POST", job + "/files?name=" + name, bytes);
  }
  std::string import_example(const std::string& name, const std::string& query = "") {
    std::string job = add_job();
    for (const auto& entry : std::filesystem::directory_iterator("examples/" + name))
      upload(job, name + "/" + entry.path().filename().string(), read_text(entry.path()));
    EXPECT_EQ(ask("POST", job + "/import" + query).body, "{}");
    return job;
  }
  Heard edit(const std::string& job, const std::string& pointer, const Json& value) {
    Json stored = ask("GET", job).json();
    stored["document"][Json::json_pointer(pointer)] = value;
    return ask("PUT", job, stored.dump());
  }
  /// The command line's answer. It stops the station, whose fence holds for the whole process.
  Json balanced(const Path& path) {
    station.reset();
    const auto [job, result] = balance_job(path);
    return balance_json(job, result);
  }

  ScratchFolder scratch;
  std::unique_ptr<Station> station =
      std::make_unique<Station>(scratch.path("workspace"), ListenOptions{.port = 0});
};

TEST_F(StationTest, AnswersAnImportedJobItsExportAndThatImportedAgainAsTheCommandLineDoes) {
  const std::string job = import_example("fan");
  const Json answer = ask("GET", job + "/answer").json().at("answer");
  const std::string archive = ask("GET", job + "/export.zip").body;
  const std::string again = add_job();
  upload(again, "job.zip", archive);
  ask("POST", again + "/import");
  EXPECT_EQ(ask("GET", again + "/answer").json().at("answer"), answer);

  unpack_archive(scratch.write("job.zip", archive), scratch.path(""));
  EXPECT_EQ(balanced(scratch.path("job-1/job.toml")), answer);
  EXPECT_EQ(balanced("examples/fan/job.toml"), answer);
}

TEST_F(StationTest, RefusesAnEditMadeOnAnOlderRevision) {
  const std::string job = add_job();
  Json second_tab = ask("GET", job).json();
  EXPECT_EQ(edit(job, "/title", "first").status, 200);
  second_tab["document"]["title"] = "second";
  EXPECT_EQ(ask("PUT", job, second_tab.dump()).status, 409);
  EXPECT_EQ(ask("GET", job).json()["document"]["title"], "first");
}

TEST_F(StationTest, PlacesAFaultAtItsFieldAndNamesNoFolder) {
  const std::string job = import_example("typed");
  edit(job, "/plane/1/radius", "40 kg");
  const Json error = ask("GET", job + "/setup").json().at("error");
  EXPECT_EQ(error["at"], Json::array({"plane", 1, "radius"}));
  EXPECT_THAT(error["message"].get<std::string>(), testing::Not(HasSubstr("job.toml")));
}

TEST_F(StationTest, LetsNoRequestNameAFileOutside) {
  const std::string outside = scratch.write("outside.csv", read_text("examples/fan/as-found.csv"));
  const std::string job = import_example("fan");
  for (const std::string& name :
       {outside, std::string("../../../outside.csv"), std::string("..\\..\\..\\outside.csv")}) {
    for (const char* key :
         {"/run/0/recording", "/rotor", "/coefficients", "/history/0", "/run/0/recordings/a"})
      EXPECT_EQ(edit(job, key, name).status, 403) << key << " " << name;
    EXPECT_EQ(upload(job, name, "x").status, 403) << name;
    for (const std::string& route : {job + "/channels?name=", job + "/rotor-file?name="})
      EXPECT_EQ(ask("GET", route + name).status, 403) << route << name;

    const std::string imported = add_job();
    upload(imported, "job.toml", "[[run]]\nrecording = '" + name + "'");
    EXPECT_THAT(ask("POST", imported + "/import").body, HasSubstr("not among these files")) << name;
  }
}

TEST_F(StationTest, FencesInWhatAnUploadedDescriptionNames) {
  const std::string outside = scratch.write("rotor.toml", read_text("examples/single-disc/rotor.toml"));
  const std::string job = add_job({{"rotor", {{"rotor", outside}}}});
  EXPECT_EQ(ask("GET", job + "/rotor").json()["error"]["code"], "outside-workspace");
}

TEST_F(StationTest, KeepsBothUploadsOfOneNameAndOffersThoseThatNoRunNames) {
  const std::string job = add_job();
  EXPECT_EQ(upload(job, "a.csv", "1").json()["name"], "files/a.csv");
  EXPECT_EQ(upload(job, "a.csv", "2").json()["name"], "files/a-2.csv");
  edit(job, "/run/0/recording", "files/a.csv");
  EXPECT_EQ(ask("GET", job + "/loose").json(), Json::array({"files/a-2.csv"}));
}

TEST_F(StationTest, TrimsFromAnEarlierJobsCoefficients) {
  const std::string first = import_example("typed");
  const Json wanted = ask("GET", first + "/answer").json()["answer"]["corrections"];
  const std::string saved = ask("POST", first + "/coefficients").json().at("id").dump();
  Json document = ask("GET", first).json()["document"];
  document["run"] = Json::array({document["run"][0]});
  const std::string trim = add_job(document);
  edit(trim, "/coefficients", ask("POST", trim + "/coefficients/" + saved).json().at("name"));
  const Json found = ask("GET", trim + "/answer").json().at("answer").at("corrections");
  EXPECT_NEAR(found[0]["mass_g"], wanted[0]["mass_g"], 1e-3);
  EXPECT_NEAR(found[1]["angle_deg"], wanted[1]["angle_deg"], 1e-2);
}

TEST_F(StationTest, GivesNoModelBasedAnswerUntilThisVeryGeometryIsConfirmed) {
  const std::string job = import_example("four-disc", "?name=four-disc/one-run.toml");
  const auto expect_withheld = [&] {
    for (const char* reply : {"/answer", "/report.pdf"})
      EXPECT_THAT(ask("GET", job + reply).body, HasSubstr("geometry-unconfirmed")) << reply;
    EXPECT_THAT(ask("POST", job + "/what-if", "[]").body, HasSubstr("geometry-unconfirmed"));
  };
  expect_withheld();
  ask("PUT", job + "/confirmed", ask("GET", job + "/setup").json().at("geometry").dump());
  const Json answer = ask("GET", job + "/answer").json().at("answer");
  edit(job, "/keyphase/angle", 90);
  expect_withheld();
  EXPECT_EQ(balanced("examples/four-disc/one-run.toml"), answer);
}

TEST_F(StationTest, LearnsFromPastJobsThatOutliveTheirErasure) {
  const std::string job = import_example("fleet", "?name=fleet/next.toml");
  const Json wanted = ask("GET", job + "/answer").json().at("answer").at("corrections");
  Json history;
  for (int n = 1; n <= 6; ++n) {
    const std::string past = import_example("fleet", "?name=fleet/rotor-" + std::to_string(n) + ".toml");
    history.push_back(ask("POST", job + "/history" + past.substr(past.rfind('/'))).json().at("name"));
    ask("PUT", past + "/deleted", "true");
    EXPECT_EQ(ask("POST", past + "/erase").status, 200);
  }
  edit(job, "/history", history);
  EXPECT_EQ(ask("GET", job + "/answer").json().at("answer").at("corrections"), wanted);
}

TEST_F(StationTest, KeepsAnyTextAsText) {
  const std::string title = "\"]\n[x] <b>风机</b> \\ '; DROP TABLE jobs";
  const std::string job = import_example("typed");
  edit(job, "/title", title);
  EXPECT_EQ(ask("GET", job + "/answer").json()["answer"]["title"], title);
  EXPECT_EQ(ask("GET", "/api/workspace").json()["jobs"][0]["title"], title);
}

TEST_F(StationTest, RefusesMalformedRequestsClearly) {
  const std::string job = add_job();
  for (const char* body :
       {"", "{", "[]", R"({"revision":1,"document":3})", R"({"revision":1,"document":{"a":null}})"})
    EXPECT_EQ(ask("PUT", job, body).status, 400) << body;
  EXPECT_EQ(ask("PUT", job, std::string(10'000, '[')).status, 413);
  EXPECT_EQ(ask("GET", "/api/jobs/99/answer").status, 404);
}

}  // namespace
}  // namespace heavyspot
