#include "formats/chart/versioned_json.h"

#include <fmt/core.h>

#include "core/errors.h"

namespace heavyspot::chart {

void read_versioned(const Path& path, std::string_view kind, int newest,
                    const std::function<void(const Json&)>& take) {
  const std::string text = read_text(path);
  at_place(path.string(), [&] {
    try {
      const Json json = Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
        if (depth > 16) throw BadInput(code::bad_file, "it is nested too deeply");
        return true;
      });
      if (!json.is_object() || json.value("kind", "") != kind)
        throw BadInput(code::bad_file,
                       fmt::format("its \"kind\" is not \"{}\": name a file of that kind", kind));
      if (json.at("format").get<double>() > newest)
        throw BadInput(code::bad_file,
                       fmt::format("this Heavyspot reads formats up to {}: install a newer one", newest));
      take(json);
    } catch (const Json::exception& error) {
      const std::string_view reason = error.what();
      throw BadInput(code::bad_file,
                     fmt::format("it is not a whole {} ({})", kind, reason.substr(reason.find(' ') + 1)));
    }
  });
}

}  // namespace heavyspot::chart
