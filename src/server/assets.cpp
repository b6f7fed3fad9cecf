#include "server/assets.h"

#include "server/routes.h"

// Declares `name`, which holds the text of `file`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EMBED(name, file)                                                             \
  asm(".pushsection .rodata\n" #name ": .incbin \"" file "\"\n.byte 0\n.popsection"); \
  extern "C" const char name[]
// NOLINTEND(bugprone-macro-parentheses)

EMBED(heavyspot_page, WEB_SOURCE "index.html");
EMBED(heavyspot_icon, WEB_SOURCE "icon.svg");
EMBED(heavyspot_script, WEB_BUNDLE "app.js");
EMBED(heavyspot_style, WEB_BUNDLE "app.css");

namespace heavyspot {

void add_asset_routes(Routes& routes) {
  const auto serve = [&](const char* path, const char* type, const char* text) {
    routes.get(path, [=](const Request&) { return Response(text, type); });
  };
  serve("/", "text/html; charset=utf-8", heavyspot_page);
  serve("/icon.svg", "image/svg+xml", heavyspot_icon);
  serve("/app.js", "text/javascript; charset=utf-8", heavyspot_script);
  serve("/app.css", "text/css; charset=utf-8", heavyspot_style);
}

}  // namespace heavyspot
