#pragma once

#include <string>

#include "core/errors.h"

namespace heavyspot {

namespace code {
inline constexpr Code forbidden{"forbidden"};
}

/// What a request says of where it comes from. A header that is absent is empty.
struct Caller {
  std::string host;
  std::string origin;
  bool is_from_other_site = false;  ///< Another site's page made it, other than by a link to ours
  std::string token;
};

/// Decides who is let in. On loopback that is any page served from here; on any other address, only one that
/// also holds the token.
class Gate {
 public:
  /// `address` is the IP address that the server listens on.
  explicit Gate(const std::string& address);

  /// Random and new at each start; empty on loopback.
  [[nodiscard]] const std::string& token() const { return token_; }
  /// Throws `forbidden` for anybody else.
  void admit(const Caller& caller) const;

 private:
  std::string token_;
};

}  // namespace heavyspot
