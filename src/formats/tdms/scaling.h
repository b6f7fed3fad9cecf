#pragma once

#include "formats/columns/group.h"
#include "formats/tdms/objects.h"

namespace heavyspot::tdms {

/// How many scales an object's properties describe that are still to be applied.
[[nodiscard]] std::size_t scales_in(const Properties& properties);

/// The chain of scales that ends in the last. Throws BadInput, with the reason, if one cannot be applied.
[[nodiscard]] std::vector<columns::Scaling> scaling_chain(const Properties& properties, bool is_from_device);

}  // namespace heavyspot::tdms
