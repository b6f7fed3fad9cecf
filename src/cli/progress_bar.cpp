#include "cli/progress_bar.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

namespace heavyspot {

ProgressBar::~ProgressBar() {
  if (shown_) terminal_ << "\r\033[K" << std::flush;
}

void ProgressBar::operator()(std::string_view stage, double share_done) {
  if (Clock::now() < due_) return;
  due_ = Clock::now() + std::chrono::milliseconds(100);
  shown_ = true;
  const double share = std::clamp(share_done, 0.0, 1.0);
  const std::string filled(static_cast<std::size_t>(30 * share), '#');
  terminal_ << fmt::format("\r\033[K{} [{:<30}] {:3.0f} %", stage, filled, 100 * share) << std::flush;
}

}  // namespace heavyspot
