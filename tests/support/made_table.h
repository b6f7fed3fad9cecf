#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "support/made_signals.h"
#include "support/program.h"
#include "support/scratch_folder.h"

namespace heavyspot {

/// Runs commands on a table made from formulas.
class MadeTableTest : public testing::Test {
 protected:
  using Column = std::pair<std::string, Waveform>;

  /// Rows for which `is_lost` is true are left out.
  void make(const std::vector<Column>& columns, double rate_hz, double seconds,
            const std::function<bool(double)>& is_lost = {}) {
    std::string text = "time [s]";
    for (const Column& column : columns) text += "," + column.first;
    for (int k = 0; k < std::lround(rate_hz * seconds); ++k) {
      if (is_lost && is_lost(k / rate_hz)) continue;
      text += fmt::format("\n{:.10g}", k / rate_hz);
      for (const Column& column : columns) text += fmt::format(",{:.8g}", column.second(k / rate_hz));
    }
    scratch.write("made.csv", text + "\n");
  }

  [[nodiscard]] Outcome run(std::vector<std::string> words) const {
    words.insert(words.begin() + 1, scratch.path("made.csv"));
    return run_program(words);
  }

  [[nodiscard]] Json answer(std::vector<std::string> words) const {
    words.emplace_back("--json");
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.json();
  }

  /// The exit status, then what went to standard error.
  [[nodiscard]] std::string complaint(std::vector<std::string> words) const {
    const Outcome outcome = run(std::move(words));
    return fmt::format("{} {}", outcome.status, outcome.err);
  }

  ScratchFolder scratch;
};

}  // namespace heavyspot
