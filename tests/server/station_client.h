#pragma once

#include <map>
#include <string>

#include "formats/json.h"

namespace heavyspot {

struct Heard {
  int status = 0;
  std::string body;
  std::string head;

  [[nodiscard]] Json json() const { return Json::parse(body); }
};

/// Calls a server of this test's own, on loopback.
Heard call(int port, const std::string& method, const std::string& path, const std::string& body = "",
           std::map<std::string, std::string> headers = {});

}  // namespace heavyspot
