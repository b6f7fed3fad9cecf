#pragma once

#include <memory>
#include <utility>

#include "cli/command.h"

namespace heavyspot {

/// For a result whose namespace has `text_of`, `json_of`, `figure_of` and `csv_of` for it.
template <class Study>
[[nodiscard]] Reply reply_with_study(Study result) {
  const auto study = std::make_shared<const Study>(std::move(result));
  Reply reply{.text = [=] { return text_of(*study); },
              .json = [=] { return json_of(*study); },
              .figure = [=] { return figure_of(*study); },
              .csv = [=] { return csv_of(*study); }};
  if constexpr (requires { study->warnings; }) reply.warnings = study->warnings;
  return reply;
}

}  // namespace heavyspot
