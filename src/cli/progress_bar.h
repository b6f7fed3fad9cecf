#pragma once

#include <chrono>
#include <ostream>
#include <string_view>

namespace heavyspot {

/// One line on a terminal, shown only once work has gone on long enough to notice and wiped at the end.
class ProgressBar {
 public:
  explicit ProgressBar(std::ostream& terminal) : terminal_(terminal) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void operator()(std::string_view stage, double share_done);

 private:
  using Clock = std::chrono::steady_clock;

  std::ostream& terminal_;
  Clock::time_point due_ = Clock::now() + std::chrono::milliseconds(250);
  bool shown_ = false;
};

}  // namespace heavyspot
