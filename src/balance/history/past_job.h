#pragma once

#include <memory>
#include <string>

namespace heavyspot {

struct Job;

/// A finished job on a sister machine.
struct PastJob {
  std::string name;
  std::shared_ptr<const Job> job;
};

}  // namespace heavyspot
