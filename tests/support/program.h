#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "cli/run.h"
#include "formats/json.h"

namespace heavyspot {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;

  [[nodiscard]] Json json() const { return Json::parse(out); }
};

/// Runs the program in this process. Tests start in the project's root.
inline Outcome run_program(const std::vector<std::string>& words) {
  std::ostringstream out;
  std::ostringstream err;
  const int status = run_command_line(words, out, err);
  return {status, out.str(), err.str()};
}

}  // namespace heavyspot
