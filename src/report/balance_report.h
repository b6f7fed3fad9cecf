#pragma once

#include <string>

#include "balance/job.h"
#include "balance/result.h"
#include "formats/json.h"
#include "report/figure.h"

namespace heavyspot {

/// The answer as an instruction, in the job's own units and conventions.
[[nodiscard]] std::string balance_text(const Job& job, const Result& result);
[[nodiscard]] Json balance_json(const Job& job, const Result& result);

/// The paragraphs of `balance_text`, for a report to put under headings. Any may be empty.
struct AnswerText {
  std::string weights;
  std::string findings;
  std::string prediction;
  std::string check_run;
  std::string verdict;
};
[[nodiscard]] AnswerText answer_text(const Job& job, const Result& result);

/// The same for weights that the user named.
[[nodiscard]] std::string what_if_text(const Job& job, const Result& result);
[[nodiscard]] Json what_if_json(const Job& job, const Result& result);

/// A polar panel for each plane and for the vibration.
[[nodiscard]] Figure balance_figure(const Job& job, const Result& result);

}  // namespace heavyspot
