#include "workspace/chart_shelf.h"

#include <fmt/core.h>

#include <set>

#include "formats/chart/chart_file.h"
#include "formats/chart/versioned_json.h"

namespace heavyspot {
namespace {

constexpr const char* chart_file_name = "chart.json";

std::set<Id, std::greater<>> chart_numbers(const Path& root) {
  std::set<Id, std::greater<>> numbers;
  std::error_code no_folder_yet;
  for (const auto& entry : std::filesystem::directory_iterator(root, no_folder_yet)) {
    const std::string name = entry.path().filename();
    if (const Id id = std::atoll(name.c_str()); std::to_string(id) == name) numbers.insert(id);
  }
  return numbers;
}

void write_chart(const Path& path, std::int64_t revision, const Json& document) {
  Json whole{{"format", chart::chart_format}, {"kind", "chart"}};
  whole.update(document);
  whole["revision"] = revision;
  write_file(path, whole.dump(1) + '\n', Overwrite::allow);
}

}  // namespace

Path ChartShelf::file_of(Id chart) const {
  Path path = root_ / std::to_string(chart) / chart_file_name;
  if (!exists(path)) throw BadInput(code::not_found, fmt::format("there is no chart {}", chart));
  return path;
}

Json ChartShelf::contents() const {
  Json all = Json::array();
  for (const Id id : chart_numbers(root_)) {
    Json entry{
        {"id", id}, {"title", fmt::format("Chart {}, which cannot be read", id)}, {"is_deleted", false}};
    try {
      const Json stored = document(id);
      entry.update(
          {{"title", stored.value("title", Json(""))}, {"is_deleted", stored.value("deleted", Json(false))}});
    } catch (const Error&) {  // Opening it gives the reason.
    }
    all.push_back(std::move(entry));
  }
  return all;
}

Json ChartShelf::document(Id chart) const {
  Json stored;
  chart::read_versioned(file_of(chart), "chart", chart::chart_format,
                        [&](const Json& json) { stored = json; });
  if (!stored.contains("revision")) stored["revision"] = 0;
  return stored;
}

Id ChartShelf::add(const Json& document) {
  const std::scoped_lock lock(mutex_);
  const auto numbers = chart_numbers(root_);
  const Id id = numbers.empty() ? 1 : *numbers.begin() + 1;
  std::filesystem::create_directories(root_ / std::to_string(id));
  write_chart(root_ / std::to_string(id) / chart_file_name, 1, document);
  return id;
}

std::int64_t ChartShelf::save(Id chart, std::int64_t revision, const Json& document) {
  const std::scoped_lock lock(mutex_);
  if (this->document(chart).at("revision") != revision)
    throw BadInput(code::edit_conflict, "this chart was changed in another tab");
  write_chart(file_of(chart), revision + 1, document);
  return revision + 1;
}

}  // namespace heavyspot
