#include "app/linkage_studies.h"

#include "formats/linkage_tables.h"
#include "formats/toml_json.h"

namespace heavyspot::linkage {

LinkageFile load_linkage(const Path& path) { return read_linkage(TomlValue::read(path)); }

Analysis analyse_linkage(const LinkageFile& file) {
  return analyse(file.task, file.fixed_sizes(), file.analysis);
}

Design design_linkage(const LinkageFile& file, const Progress& progress) {
  return design(file.task, file.ranges, file.design, file.analysis, progress);
}

std::string designed_file(const LinkageFile& file, const Design& found, const Path& output) {
  Json document = file.document_with(found.search.sizes);
  if (const auto points = file.source.at("path").find("points"))
    document["path"]["points"] =
        std::filesystem::proximate(points->path(), absolute(output).parent_path()).string();
  return toml_from_json(document).text;
}

Learning simulate_linkage(const LinkageFile& file, const Progress& progress) {
  Learning learning =
      simulate_learning(Cycle(file.task, file.fixed_sizes()), file.task.loads, file.learning, progress);
  append(learning.warnings, file.task.outline.warnings);
  return learning;
}

std::string simulated_log(const Learning& learning) {
  for (const TrialSeries& series : learning.series) {
    if (series.rate) return to_csv(table_of(series.first_log));
  }
  throw BadInput(code::missing_key, "a trial in continuous time has no samples to log: give a rate");
}

FeedTable learn_from_logs(const LinkageFile& file, const std::vector<Path>& logs) {
  if (logs.empty()) throw BadInput(code::missing_key, "there is nothing to learn from: add a logged trial");
  const Cycle cycle(file.task, file.fixed_sizes());
  std::vector<FeedTable> lessons;
  Warnings warnings = file.task.outline.warnings;
  for (const Path& path : logs) {
    const TrialLog log = read_trial_log(path, warnings);
    lessons.push_back(
        at_place(path.string(), [&] { return learn_from_log(cycle, file.task.loads, file.learning, log); }));
  }
  FeedTable table = latest_unless_grown(std::move(lessons));
  append(table.warnings, warnings);
  return table;
}

}  // namespace heavyspot::linkage
