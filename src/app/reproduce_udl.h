#pragma once

#include <vector>

#include "core/progress.h"
#include "formats/files.h"
#include "report/udl_reproduction.h"

namespace heavyspot {

struct ReproduceOptions {
  int seeds = 7;
  int epochs = 20;
};

/// Trains the network of Zhong et al. (2021) as published on each rig's run, seed after seed, and tries its
/// weights on the rig beside those of the other methods.
[[nodiscard]] UdlReproduction reproduce_udl(const std::vector<Path>& rig_files,
                                            const ReproduceOptions& options = {},
                                            const Progress& progress = {});

}  // namespace heavyspot
