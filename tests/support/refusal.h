#pragma once

#include <string>

#include "core/errors.h"

namespace heavyspot {

/// "2 bad-value: the message" for the error that `action` throws, or "no error".
template <class Action>
std::string refusal(const Action& action) {
  try {
    static_cast<void>(action());
  } catch (const Error& error) {
    return std::to_string(error.exit_status()) + " " + std::string(error.code().name) + ": " + error.what();
  }
  return "no error";
}

/// Every warning as "code: message", a line each.
inline std::string all_of(const Warnings& warnings) {
  std::string text;
  for (const auto& [code, message] : warnings) text += std::string(code.name) + ": " + message + "\n";
  return text;
}

}  // namespace heavyspot
