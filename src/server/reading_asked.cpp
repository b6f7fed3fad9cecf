#include "server/reading_asked.h"

#include "core/text.h"
#include "formats/path_fence.h"

namespace heavyspot {

RecordingOptions reading_asked(const Request& request, const Path& folder) {
  const auto items_of = [&](const std::string& key) {
    const auto found = request.values.find(key);
    return found == request.values.end() || found->second.empty() ? std::vector<std::string_view>()
                                                                  : split(found->second, '\n');
  };
  RecordingOptions options;
  for (const RecordingChoice& choice : recording_choices()) {
    for (const std::string_view typed : items_of(choice.key))
      at_place(choice.key, [&] { choice.take(typed, options); });
  }
  for (const std::string_view name : items_of("with")) options.with.push_back(path_within(folder, name));
  return options;
}

}  // namespace heavyspot
