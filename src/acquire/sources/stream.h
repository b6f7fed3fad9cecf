#pragma once

#include <string>
#include <vector>

#include "acquire/live_source.h"
#include "acquire/source_address.h"

namespace heavyspot {

/// The sample stream on a pipe, a TCP connection or a serial port. Waits a few seconds for it to describe
/// itself.
[[nodiscard]] std::unique_ptr<LiveSource> open_stream(const SourceAddress& address);

/// The paths of the USB serial ports that are plugged in.
[[nodiscard]] std::vector<std::string> serial_ports();

}  // namespace heavyspot
