#pragma once

#include <string>
#include <vector>

#include "app/command.h"
#include "formats/path_fence.h"
#include "server/http_server.h"
#include "workspace/workspace.h"

namespace heavyspot {

/// The balancing station: a workspace, served with its page for as long as this lives.
class Station {
 public:
  /// `views` are the commands that the page may run on a recording.
  Station(const Path& workspace, const ListenOptions& options, const std::vector<Command>& views = {});

  [[nodiscard]] int port() const { return server_.port(); }
  /// The page's address on each interface that the station listens on; this computer's own comes first.
  [[nodiscard]] std::vector<std::string> urls() const;

 private:
  std::string address_;
  Workspace workspace_;
  PathFence fence_;
  HttpServer server_;
};

}  // namespace heavyspot
