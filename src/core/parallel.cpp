#include "core/parallel.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace heavyspot {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  // Linux may leave a new thread waiting on its parent's core for milliseconds, so it is sent elsewhere.
  cpu_set_t elsewhere{};
  sched_getaffinity(0, sizeof elsewhere, &elsewhere);
  CPU_CLR(sched_getcpu(), &elsewhere);
  const std::size_t cores = CPU_COUNT(&elsewhere) + 1;
  std::vector<std::exception_ptr> errors(count);
  std::atomic<std::size_t> next = 0;
  const auto take_work = [&] {
    for (std::size_t i = next++; i < count; i = next++) {
      try {
        work(i);
      } catch (...) {
        errors[i] = std::current_exception();
      }
    }
  };
  {
    std::mutex placing;  // Keeps a thread alive until it has been placed
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::min(cores, count)) {
      const std::scoped_lock lock(placing);
      others.emplace_back([&] {
        take_work();
        const std::scoped_lock placed(placing);
      });
      pthread_setaffinity_np(others.back().native_handle(), sizeof elsewhere, &elsewhere);
    }
    take_work();
  }
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace heavyspot
