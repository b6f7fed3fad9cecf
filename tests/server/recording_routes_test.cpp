#include <gmock/gmock.h>

#include "server/station.h"
#include "server/station_client.h"
#include "support/scratch_folder.h"

namespace heavyspot {
namespace {

TEST(RecordingRoutes, ReachOnlyFilesInTheWorkspace) {
  const Command echo{.name = "echo",
                     .options{{"FILE", "", Option::Kind::required}, {"--sweep"}, {"--top"}, {"--output"}},
                     .run = [](const Arguments& arguments, const Progress&) {
                       return Reply{.json = [=] { return Json(arguments.values); }};
                     }};
  const ScratchFolder scratch;
  const std::string outside = scratch.write("outside.csv", "1\n2\n");
  const Station station(scratch.path("workspace"), {.port = 0}, {echo});
  const auto post = [&](const std::string& path, const std::string& body) {
    return call(station.port(), "POST", path, body);
  };
  const std::string view = "/api/views/echo?form=json&page=a";

  const Json name = post("/api/recordings?name=run.csv", "1\n2\n").json();
  const Json given =
      post(view, Json{{"FILE", {name}}, {"--top", {"9X"}}, {"--output", {outside}}}.dump()).json()["answer"];
  EXPECT_EQ(given["--top"][0], "9X");
  EXPECT_TRUE(std::filesystem::exists(given["FILE"][0].get<std::string>()));
  EXPECT_FALSE(given.contains("--output"));
  for (const std::string& path : {outside, std::string("../outside.csv")}) {
    EXPECT_EQ(post(view, Json{{"FILE", {path}}}.dump()).status, 403);
    EXPECT_EQ(post(view, Json{{"FILE", {name}}, {"--sweep", {path}}}.dump()).status, 403);
  }
  EXPECT_EQ(post(view, "{}").status, 400);

  EXPECT_EQ(post("/api/recordings/remove", R"("workspace.sqlite")").status, 403);
  EXPECT_EQ(post("/api/recordings/remove", name.dump()).status, 200);
  EXPECT_EQ(call(station.port(), "GET", "/api/recordings").json(), Json::array());
}

}  // namespace
}  // namespace heavyspot
