#pragma once

#include <vector>

#include "formats/linkage_file.h"
#include "linkage/logged_trial.h"

// Each takes a file as read, so that a caller may first change its options.
namespace heavyspot::linkage {

[[nodiscard]] LinkageFile load_linkage(const Path& path);

[[nodiscard]] Analysis analyse_linkage(const LinkageFile& file);

[[nodiscard]] Design design_linkage(const LinkageFile& file, const Progress& progress = {});
/// The text of `file` with the sizes found, for keeping at `output`.
[[nodiscard]] std::string designed_file(const LinkageFile& file, const Design& found, const Path& output);

[[nodiscard]] Learning simulate_linkage(const LinkageFile& file, const Progress& progress = {});
/// The first trial of the first sampled law, as a machine would have logged it.
[[nodiscard]] std::string simulated_log(const Learning& learning);

/// `logs` are in the order in which they were run.
[[nodiscard]] FeedTable learn_from_logs(const LinkageFile& file, const std::vector<Path>& logs);

}  // namespace heavyspot::linkage
