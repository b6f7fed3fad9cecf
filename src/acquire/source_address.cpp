#include "acquire/source_address.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/conventions.h"
#include "core/errors.h"
#include "core/text.h"

namespace heavyspot {
namespace {

constexpr long usual_baud = 921'600;

/// Moves a number after the last colon from the name to `number`.
bool take_number(SourceAddress& address, long most) {
  const std::size_t colon = address.name.rfind(':');
  if (colon == std::string::npos || colon + 1 == address.name.size() ||
      address.name.find_first_not_of("0123456789", colon + 1) != std::string::npos)
    return false;
  address.number = parse_whole_number(address.name.substr(colon + 1), 1, most);
  address.name.resize(colon);
  return true;
}

}  // namespace

bool SourceAddress::names_a_file() const {
  return kind == SourceKind::replay || kind == SourceKind::rig || (kind == SourceKind::pipe && name != "-");
}

std::string SourceAddress::text() const {
  return name_of(kind, source_kind_names) + (name.empty() ? "" : ":" + name) +
         (number == 0 ? "" : ":" + std::to_string(number));
}

SourceAddress parse_source_address(std::string_view text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  SourceAddress address{static_cast<SourceKind>(choose(trim(text.substr(0, colon)), source_kind_names)),
                        std::string(trim(text.substr(std::min(colon + 1, text.size()))))};
  if (address.kind == SourceKind::pipe && address.name.empty()) address.name = "-";
  if (address.kind == SourceKind::serial && !take_number(address, 4'000'000)) address.number = usual_baud;
  const bool lacks_port = address.kind == SourceKind::tcp && !take_number(address, 65'535);
  if (lacks_port || (address.name.empty() && address.kind != SourceKind::audio)) {
    throw BadInput(code::bad_value,
                   fmt::format("{} is not a whole source: write tcp:HOST:PORT, serial:DEVICE:BAUD, "
                               "replay:FILE or rig:FILE",
                               in_quotes(text)));
  }
  return address;
}

}  // namespace heavyspot
