#include "server/gate.h"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <optional>
#include <random>

#include "core/text.h"

namespace heavyspot {
namespace {

/// Whether an IP address is a loopback one; nothing for any other text.
std::optional<bool> is_loopback(const std::string& address) {
  if (in_addr four{}; inet_pton(AF_INET, address.c_str(), &four) == 1)
    return ntohl(four.s_addr) >> 24U == 127;
  if (in6_addr six{}; inet_pton(AF_INET6, address.c_str(), &six) == 1) return IN6_IS_ADDR_LOOPBACK(&six);
  return std::nullopt;
}

/// "::1" from "[::1]:80", and "localhost" from "localhost:80".
std::string name_in(const std::string& host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  const std::string name = colon != std::string::npos && host[colon] == ':' ? host.substr(0, colon) : host;
  return name.starts_with('[') && name.ends_with(']') ? name.substr(1, name.size() - 2) : lower(name);
}

/// In a time that does not tell how much of a guess was right.
bool is_same_secret(const std::string& secret, const std::string& guess) {
  if (guess.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= secret[i] ^ guess[i];
  return difference == 0;
}

}  // namespace

Gate::Gate(const std::string& address) {
  const std::optional<bool> is_local = is_loopback(address);
  if (!is_local) {
    throw BadInput(
        code::bad_value,
        fmt::format("{} is not an IP address: give 0.0.0.0 for all of this computer's", in_quotes(address)));
  }
  if (*is_local) return;
  std::random_device random("/dev/urandom");
  for (int word = 0; word < 4; ++word) token_ += fmt::format("{:08x}", random());
}

void Gate::admit(const Caller& caller) const {
  // Any other name could be a stranger's, pointed at this computer to pass the browser's same-origin rule.
  const std::string name = name_in(caller.host);
  const std::optional<bool> is_local = name == "localhost" ? true : is_loopback(name);
  if (!is_local || (!*is_local && token_.empty()))
    throw BadInput(code::forbidden, "open the station by the address that it printed");
  if (caller.is_from_other_site || (!caller.origin.empty() && caller.origin != "http://" + caller.host))
    throw BadInput(code::forbidden, "only the station's own page may call it");
  if (!token_.empty() && !is_same_secret(token_, caller.token))
    throw BadInput(code::forbidden, "open the whole address that the station printed, with its token");
}

}  // namespace heavyspot
