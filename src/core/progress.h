#pragma once

#include <functional>
#include <string_view>
#include <utility>

namespace heavyspot {

/// Where long work reports how far it is. The default reports to nobody; a listener may throw to cancel.
class Progress {
 public:
  using Listener = std::function<void(std::string_view stage, double share_done)>;

  Progress() = default;
  explicit Progress(Listener listener) : listener_(std::move(listener)) {}

  void operator()(std::string_view stage, double share_done) const {
    if (listener_) listener_(stage, share_done);
  }

 private:
  Listener listener_;
};

}  // namespace heavyspot
