#pragma once

#include <csignal>

namespace heavyspot {

/// While one lives, Ctrl+C and its like wait to be asked for, so that a recording is closed in good order.
/// Make it before any thread.
class StopSignals {
 public:
  StopSignals() {
    sigemptyset(&stops_);
    for (const int stop : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&stops_, stop);
    pthread_sigmask(SIG_BLOCK, &stops_, nullptr);
    std::signal(SIGXFSZ, SIG_IGN);  // A limit on a file's size then reads as a full disk.
  }
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals() { pthread_sigmask(SIG_UNBLOCK, &stops_, nullptr); }

  [[nodiscard]] bool came() const {
    const timespec now{};
    return sigtimedwait(&stops_, nullptr, &now) > 0;
  }
  /// A second Ctrl+C then does not wait for long work.
  void wait() const {
    int received = 0;
    sigwait(&stops_, &received);
    pthread_sigmask(SIG_UNBLOCK, &stops_, nullptr);
  }

 private:
  sigset_t stops_{};
};

}  // namespace heavyspot
