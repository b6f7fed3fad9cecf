#include "core/errors.h"

namespace heavyspot {
namespace {

std::string led_by(std::string_view place, const std::string& message) {
  const std::string lead = std::string(place) + ": ";
  return place.empty() || message.starts_with(lead) ? message : lead + message;
}

}  // namespace

void Error::rethrow_at(std::string_view place) const {
  if (exit_status_ == 2) throw BadInput(code_, led_by(place, what()));
  throw CannotAnswer(code_, led_by(place, what()));
}

void append(Warnings& all, const Warnings& more, std::string_view place) {
  for (const Warning& warning : more) all.push_back({warning.code, led_by(place, warning.message)});
}

}  // namespace heavyspot
