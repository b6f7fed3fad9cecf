#include "server/gate.h"

#include <gmock/gmock.h>

#include "server/http_server.h"
#include "server/routes.h"
#include "server/station_client.h"
#include "support/refusal.h"
#include "support/scratch_folder.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

bool admits(const Gate& gate, const Caller& caller) {
  return refusal([&] { gate.admit(caller); }) == "no error";
}

TEST(Gate, OnLoopbackAdmitsOnlyItsOwnNamesAndPage) {
  const Gate gate("127.0.0.1");
  for (const std::string host : {"127.0.0.1:8347", "localhost:8347", "LOCALHOST", "[::1]:8347"}) {
    EXPECT_TRUE(admits(gate, {host})) << host;
    EXPECT_TRUE(admits(gate, {host, "http://" + host})) << host;
  }
  for (const char* host :
       {"", "other.example:8347", "localhost.example", "127.0.0.1.example", "192.0.2.1:8347"})
    EXPECT_FALSE(admits(gate, {host})) << host;
  for (const char* origin : {"null", "http://other.example", "http://localhost:9", "https://localhost:8347"})
    EXPECT_FALSE(admits(gate, {"localhost:8347", origin})) << origin;
  EXPECT_FALSE(admits(gate, {.host = "localhost:8347", .is_from_other_site = true}));
}

TEST(Gate, OnAnyOtherAddressNeedsAFreshToken) {
  const Gate gate("0.0.0.0");
  EXPECT_EQ(gate.token().size(), 32U);
  EXPECT_TRUE(admits(gate, {.host = "192.0.2.1:8347", .token = gate.token()}));
  EXPECT_FALSE(admits(gate, {.host = "192.0.2.1:8347", .token = Gate("0.0.0.0").token()}));
  EXPECT_FALSE(admits(gate, {.host = "localhost:8347"}));
  EXPECT_FALSE(admits(gate, {.host = "other.example:8347", .token = gate.token()}));
  EXPECT_THAT(refusal([] { return Gate("tablet"); }), HasSubstr("not an IP address"));
}

TEST(HttpServer, TradesTheTokenForACookie) {
  Routes routes;
  routes.get("/", [](const Request&) { return Response(); });
  const HttpServer server(routes, {.address = "0.0.0.0", .port = 0});
  const std::string url = server.url("127.0.0.1");
  EXPECT_EQ(call(server.port(), "GET", "/").status, 403);
  EXPECT_THAT(call(server.port(), "GET", "/").head, testing::Not(HasSubstr("Cookie")));
  const Heard first = call(server.port(), "GET", url.substr(url.rfind('/')));
  EXPECT_EQ(first.status, 200);
  EXPECT_THAT(first.head, HasSubstr("HttpOnly; SameSite=Strict"));
  const std::string cookie = "a=b; " + first.head.substr(first.head.find("heavyspot-"));
  EXPECT_EQ(call(server.port(), "GET", "/", "", {{"Cookie", cookie.substr(0, cookie.find("; Path"))}}).status,
            200);
}

TEST(HttpServer, RefusesForeignCallersBeforeAnyHandlerRuns) {
  int calls = 0;
  Routes routes;
  routes.post("/count", [&](const Request&) { return Json(++calls); });
  const HttpServer server(routes, {.port = 0});
  EXPECT_EQ(call(server.port(), "POST", "/count", "", {{"Host", "other.example"}}).status, 403);
  EXPECT_EQ(call(server.port(), "POST", "/count", "", {{"Origin", "http://other.example"}}).status, 403);
  EXPECT_EQ(call(server.port(), "POST", "/count", "", {{"Sec-Fetch-Site", "cross-site"}}).status, 403);
  EXPECT_EQ(call(server.port(), "GET", "/count").status, 404);
  EXPECT_EQ(call(server.port(), "POST", "/count").body, "1");
}

TEST(HttpServer, CapsUploadsAndKeepsNoPartOfOneRefused) {
  const ScratchFolder scratch;
  Routes routes;
  routes.upload("/file", [&](const Request& request) {
    NewFile file(scratch.path("upload"), Overwrite::refuse);
    request.receive(file);
    file.finish();
    return Response();
  });
  const HttpServer server(routes, {.port = 0, .most_upload_bytes = 100});
  EXPECT_EQ(call(server.port(), "POST", "/file", std::string(101, 'x')).status, 413);
  EXPECT_EQ(call(server.port(), "POST", "/file", "65\r\n" + std::string(101, 'x') + "\r\n0\r\n\r\n",
                 {{"Transfer-Encoding", "chunked"}})
                .status,
            413);
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path("")));
  EXPECT_EQ(call(server.port(), "POST", "/file", std::string(100, 'x')).status, 200);
  EXPECT_EQ(scratch.read("upload"), std::string(100, 'x'));
}

TEST(HttpServer, DoesNotShareItsPort) {
  const HttpServer first({}, {.port = 0});
  EXPECT_THAT(refusal([&] { return HttpServer({}, {.port = first.port()}).port(); }),
              HasSubstr("another --port"));
}

}  // namespace
}  // namespace heavyspot
