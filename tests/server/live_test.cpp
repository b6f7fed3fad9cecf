#include <gmock/gmock.h>

#include "server/station.h"
#include "server/station_client.h"
#include "support/live.h"
#include "support/scratch_folder.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

class LiveRoutesTest : public testing::Test {
 protected:
  LiveRoutesTest() { restart(); }
  void restart() {
    station.reset();
    station = std::make_unique<Station>(scratch.path("workspace"), ListenOptions{.port = 0});
  }
  Heard post(const std::string& path, const Json& body = Json::object()) {
    return call(station->port(), "POST", path, body.dump());
  }
  Heard get(const std::string& path) { return call(station->port(), "GET", path); }
  Heard connect_rig() { return post("/api/live/connect", {{"source", "rig:live/rigs/four-disc/rig.toml"}}); }
  Heard edit_channel(Json stored, const std::string& key, const Json& value) {
    stored["setup"]["channel"][1][key] = value;
    return call(station->port(), "PUT", "/api/live/setup", stored.dump());
  }

  ScratchFolder scratch;
  std::unique_ptr<Station> station;
};

TEST_F(LiveRoutesTest, OpenNothingOutsideTheWorkspace) {
  const std::string outside = scratch.write("outside.csv", "time [s],x\n0,1\n1,2\n");
  for (const std::string& source :
       {"replay:" + outside, std::string("replay:../outside.csv"), "pipe:" + outside, "rig:" + outside})
    EXPECT_EQ(post("/api/live/connect", {{"source", source}}).status, 403) << source;
  EXPECT_THAT(post("/api/live/connect", {{"source", "serial:" + outside}}).body,
              HasSubstr("not a USB serial port"));
  EXPECT_EQ(post("/api/live/connect", {{"source", "audio"}, {"loopback", outside}}).status, 403);
  EXPECT_EQ(get("/api/live/recordings?name=../../../outside.csv").status, 403);
  connect_rig();
  EXPECT_EQ(post("/api/live/record", {{"name", "../../Run 1"}}).json()["file"], "run-1.wav");
}

TEST_F(LiveRoutesTest, KeepASourcesSetUpAndRefuseAnEditOfAnOldOne) {
  connect_rig();
  const Json first = get("/api/live/setup").json();
  const Json refused = edit_channel(first, "delay", "3 kg").json()["error"];
  EXPECT_EQ(refused["at"], Json::array({"channel", 1, "delay"}));
  EXPECT_THAT(refused["message"].get<std::string>(), testing::Not(HasSubstr("set-up")));
  EXPECT_EQ(edit_channel(first, "name", "inboard").status, 200);
  EXPECT_EQ(edit_channel(first, "name", "from another tab").status, 409);
  restart();
  EXPECT_EQ(connect_rig().json()["channels"][1]["name"], "inboard");
}

TEST_F(LiveRoutesTest, KeepAnAlarmThroughANewConnection) {
  connect_rig();
  edit_channel(get("/api/live/setup").json(), "alarm", 0.001);
  ASSERT_TRUE(eventually([&] { return !get("/api/live").json()["alarms"].empty(); }));
  EXPECT_NE(post("/api/live/connect", {{"source", "replay:absent.wav"}}).status, 200);
  EXPECT_EQ(
      post("/api/live/connect", {{"source", "rig:live/rigs/single-disc/rig.toml"}}).json()["alarms"].size(),
      1);
}

TEST_F(LiveRoutesTest, LetNothingDisturbARecordingAndCloseItAtShutdown) {
  connect_rig();
  const Json job = post("/api/jobs", {{"machine", "fan"}, {"document", Json::object()}}).json()["id"];
  EXPECT_EQ(post("/api/live/record", {{"job", job}, {"name", "as found"}}).json()["file"], "as-found.wav");
  for (const Heard& heard :
       {connect_rig(), post("/api/live/disconnect"), edit_channel(get("/api/live/setup").json(), "gain", 2)})
    EXPECT_THAT(heard.body, HasSubstr("busy-recording"));
  EXPECT_TRUE(eventually([&] { return get("/api/live").json()["recording"]["seconds"] > 0.1; }));
  restart();
  EXPECT_THAT(get("/api/jobs/" + job.dump() + "/channels?name=as-found.wav").body, HasSubstr("x6"));
  connect_rig();
  EXPECT_EQ(post("/api/live/record", {{"job", job}, {"name", "as found"}}).json()["file"], "as-found-2.wav");
}

}  // namespace
}  // namespace heavyspot
