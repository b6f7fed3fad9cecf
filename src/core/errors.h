#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace heavyspot {

/// The stable name of an error or a warning, which programs match on. docs/messages.md lists them.
/// Codes of one feature are declared beside it; those that several share are below.
struct Code {
  std::string_view name;
  friend bool operator==(Code, Code) = default;
};

namespace code {
inline constexpr Code bad_file{"bad-file"};
inline constexpr Code bad_value{"bad-value"};
inline constexpr Code missing_key{"missing-key"};
inline constexpr Code unknown_key{"unknown-key"};
inline constexpr Code missing_convention{"missing-convention"};
inline constexpr Code too_large{"too-large"};
inline constexpr Code out_of_range{"out-of-range"};
inline constexpr Code not_enough_data{"not-enough-data"};
inline constexpr Code no_keyphase{"no-keyphase"};
inline constexpr Code speed_mismatch{"speed-mismatch"};
inline constexpr Code model_mismatch{"model-mismatch"};
inline constexpr Code weak_trial{"weak-trial"};
inline constexpr Code planes_not_independent{"planes-not-independent"};
}  // namespace code

class Error : public std::runtime_error {
 public:
  [[nodiscard]] Code code() const { return code_; }
  [[nodiscard]] int exit_status() const { return exit_status_; }

  /// Throws the same error again, saying where it arose.
  [[noreturn]] void rethrow_at(std::string_view place) const;

 protected:
  Error(Code code, int exit_status, const std::string& message)
      : std::runtime_error(message), code_(code), exit_status_(exit_status) {}

 private:
  Code code_;
  int exit_status_;
};

/// The input is wrong. The message names the file, line or key, the value and the remedy.
class BadInput : public Error {
 public:
  BadInput(Code code, const std::string& message) : Error(code, 2, message) {}
};

/// Good input that cannot support an answer. The message says what to measure next.
class CannotAnswer : public Error {
 public:
  CannotAnswer(Code code, const std::string& message) : Error(code, 3, message) {}
};

struct Warning {
  Code code;
  std::string message;
};
using Warnings = std::vector<Warning>;

/// Adds `more` to `all`, each message led by `place` if one is given.
void append(Warnings& all, const Warnings& more, std::string_view place = {});

/// Returns `action()`; an error that it throws gains `place`.
template <class Action>
decltype(auto) at_place(std::string_view place, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    error.rethrow_at(place);
  }
}

}  // namespace heavyspot
