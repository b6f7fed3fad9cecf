#include "formats/job_one_run.h"

#include <fmt/core.h>

#include <set>

#include "core/text.h"
#include "formats/job_model.h"
#include "formats/rig_file.h"
#include "learn/kernels.h"

namespace heavyspot {
namespace {

int read_filter_count(const TomlValue& value) {
  const long count = value.whole_number(learn::row_multiple, 512);
  if (count % learn::row_multiple != 0)
    value.fail(fmt::format("{} is no multiple of {}", count, learn::row_multiple));
  return count;
}

void read_network(const TomlValue& table, udl::Options& options) {
  if (const auto value = table.find("epochs")) options.epochs = value->as(parse_epochs);
  if (const auto value = table.find("learning_rate")) {
    options.learning_rate = value->number();
    if (options.learning_rate <= 0 || options.learning_rate > 0.1)
      value->fail(fmt::format("{} is not above 0 and up to 0.1", in_quotes(value->text())));
  }
  if (const auto value = table.find("seed")) options.seed = value->as(parse_seed);
  if (const auto value = table.find("threads")) options.threads = value->whole_number(1, 2);
  if (const auto value = table.find("filters")) {
    const std::vector<TomlValue> counts = value->items();
    if (counts.size() != 2) value->fail("give the filters of both convolutions, such as [128, 64]");
    options.first_filters = read_filter_count(counts[0]);
    options.second_filters = read_filter_count(counts[1]);
  }
}

/// A job that is listed twice would be tested on itself, and seem better foretold than it is.
std::vector<Path> read_history(const TomlValue& list) {
  std::vector<Path> paths;
  std::set<Path> seen;
  for (const TomlValue& value : list.items()) {
    paths.push_back(value.path());
    std::error_code unreadable;  // Opening the file reports it.
    if (!seen.insert(std::filesystem::weakly_canonical(paths.back(), unreadable)).second && !unreadable) {
      value.fail(fmt::format("{} is listed twice: list each job once", in_quotes(value.text())));
    }
  }
  return paths;
}

}  // namespace

int parse_epochs(std::string_view text) { return parse_whole_number(text, 1, 5000); }

void read_one_run_options(const TomlValue& file, JobFile& read) {
  Job& job = read.job;
  if (job.method == Method::one_run || job.method == Method::udl)
    job.calibration.mass = one_run::usual_mass_error;
  if (const auto table = file.find("one_run")) {
    if (const auto value = table->find("prior"))
      job.one_run.prior = value->choice<one_run::Prior>(one_run::prior_names);
    if (const auto value = table->find("bending_error"))
      job.one_run.bending_error = value->as(parse_error_share);
  }
  if (const auto table = file.find("udl")) read_network(*table, job.udl);
  if (const auto value = file.find("history")) read.history = read_history(*value);
  if (job.method == Method::history && read.history.empty()) {
    file.fail(
        "method \"history\" needs finished jobs on sister machines: above the first table, write history = "
        "[\"pump-1.toml\", \"pump-2.toml\"]",
        code::missing_key);
  }
}

}  // namespace heavyspot
