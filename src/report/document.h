#pragma once

#include <string>
#include <variant>
#include <vector>

#include "report/figure.h"
#include "report/text_table.h"

namespace heavyspot {

/// Pages as data: sections whose parts flow from one page to the next.
struct Document {
  /// Lines as the command line prints them. Those that are aligned in columns stay so.
  struct Lines {
    std::string text;
    bool stands_out = false;
  };
  struct Table {
    TextRows rows;
    bool has_header = true;
  };
  using Part = std::variant<Lines, Table, std::vector<Panel>>;

  struct Section {
    std::string heading;
    std::vector<Part> parts;
  };

  std::string title;
  std::string subtitle;
  std::vector<Section> sections;
};

struct Pdf {
  std::string bytes;
  bool lacks_letters = false;  ///< Whether some text is in a script for which no font is installed
};

/// On A4 pages, with margins that also suit US Letter.
[[nodiscard]] Pdf to_pdf(const Document& document);

}  // namespace heavyspot
