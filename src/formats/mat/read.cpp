#include "formats/mat/read.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/text.h"
#include "formats/columns/group.h"
#include "formats/columns/roles.h"
#include "formats/mat/arrays.h"

namespace heavyspot::mat {
namespace {

using Arrays = std::vector<const Array*>;
using Words = std::initializer_list<std::string_view>;

std::size_t length_of(const Array& array) { return array.columns.empty() ? 0 : array.columns[0].size(); }

bool is_called(std::string_view name, Words names) {
  return std::ranges::count(names, replace_all(lower(name), "_", "")) > 0;
}

bool is_time(const Array* array) {
  return array->columns.size() == 1 && columns::is_named_time({array->place.name});
}

/// The arrays by what holds them, to find the rates, names, units and times that are saved beside the
/// samples.
class Neighbours {
 public:
  explicit Neighbours(const std::vector<Array>& arrays) {
    for (const Array& array : arrays) {
      const std::string& scope = array.place.scopes.back();
      const std::string name = replace_all(lower(array.place.name), "_", "");
      if (length_of(array) == 1) numbers_[{scope, name}] = &array;
      if (length_of(array) > 1 && is_time(&array)) times_.emplace(std::pair(scope, length_of(array)), &array);
      if (array.texts.empty()) continue;
      // The texts in a cell array count as the rows of one.
      const bool is_element = array.place.path.ends_with('}');
      const std::string owner = is_element ? array.place.scopes.end()[-2] : scope;
      const std::string key =
          is_element ? replace_all(lower(scope.substr(scope.rfind('.') + 1)), "_", "") : name;
      auto& texts = texts_[{owner, key}];
      texts.insert(texts.end(), array.texts.begin(), array.texts.end());
    }
  }

  /// From the nearest scalar such as Fs or dt, or one named for the array, such as fs_tach.
  [[nodiscard]] std::optional<double> rate_hz(const Place& place) const {
    const std::string own = replace_all(lower(place.name), "_", "");
    for (std::size_t depth = place.scopes.size(); depth-- > 0;) {
      for (const auto& [before, after] : {std::pair(own, std::string()), {"", own}, {"", ""}}) {
        for (const char* word : {"fs", "fshz", "samplerate", "samplingrate", "samplefrequency",
                                 "samplingfrequency", "samplingfreq", "fsamp", "abtastrate", "rate"}) {
          if (const auto value = number(place.scopes[depth], fmt::format("{}{}{}", before, word, after)))
            return columns::rate_of_step(1 / *value);
        }
        for (const char* word : {"dt", "deltat", "interval", "tinterval", "sampleinterval", "increment"}) {
          if (const auto value = number(place.scopes[depth], fmt::format("{}{}{}", before, word, after));
              value && *value < columns::longest_bare_step)
            return columns::rate_of_step(*value);
        }
      }
    }
    return std::nullopt;
  }

  /// A time vector of this length in what encloses the place, as Simulink saves one.
  [[nodiscard]] const Array* time_around(const Place& place, std::size_t length) const {
    for (std::size_t depth = place.scopes.size(); depth-- > 0;) {
      if (const auto found = times_.find({place.scopes[depth], length}); found != times_.end())
        return found->second;
    }
    return nullptr;
  }

  /// Exactly `count` texts under one of `keys`, or none.
  [[nodiscard]] std::vector<std::string> texts(const Place& place, Words keys, std::size_t count) const {
    for (const std::string_view key : keys) {
      const auto found = texts_.find({place.scopes.back(), std::string(key)});
      if (found != texts_.end() && found->second.size() == count) return found->second;
    }
    return std::vector<std::string>(count);
  }

 private:
  [[nodiscard]] std::optional<double> number(const std::string& scope, const std::string& name) const {
    const auto found = numbers_.find({scope, name});
    return found == numbers_.end() ? std::nullopt : std::optional(found->second->columns[0].values(0, 1)[0]);
  }

  std::map<std::pair<std::string, std::string>, const Array*> numbers_;
  std::map<std::pair<std::string, std::size_t>, const Array*> times_;
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> texts_;
};

/// A vector goes by its variable or, in a struct that is one channel, by the struct.
std::string vector_name(const Place& place, bool is_alone) {
  const bool is_generic = is_called(place.name, {"values", "data", "signal", "samples"});
  return is_alone && is_generic && place.scopes.size() > 1 ? place.scopes.back() : place.name;
}

std::vector<columns::Column> columns_of(Arrays arrays, const Neighbours& neighbours) {
  const auto signals = std::ranges::count_if(arrays, std::not_fn(is_time));
  const Array* time = neighbours.time_around(arrays[0]->place, length_of(*arrays[0]));
  if (time != nullptr && signals == std::ssize(arrays)) arrays.push_back(time);
  std::vector<columns::Column> found;
  for (const Array* array : arrays) {
    const Place& place = array->place;
    const std::size_t count = array->columns.size();
    const bool is_labelled = count > 1 || (signals == 1 && !is_time(array));
    const auto names = neighbours.texts(
        place, {"names", "name", "labels", "label", "channels", "channelnames", "columns", "header", "title"},
        count);
    const auto units = neighbours.texts(place, {"units", "unit", "channelunits"}, count);
    const auto rate_hz = is_time(array) ? std::nullopt : neighbours.rate_hz(place);
    for (std::size_t c = 0; c < count; ++c) {
      Channel heading = is_labelled ? Channel{names[c], units[c]} : Channel();
      if (heading.name.empty() && count == 1) heading.name = vector_name(place, is_labelled);
      found.push_back(
          {.samples = array->columns[c], .heading = heading, .rate_hz = rate_hz, .variable = place.path});
    }
  }
  return found;
}

/// Arrays of one length in one place make a recording; if several are matrices, each makes its own.
void add_recordings(const Arrays& alike, bool fills_its_scope, const Neighbours& neighbours,
                    FileGroups& into) {
  if (std::ranges::all_of(alike, is_time)) return;
  Arrays vectors;
  std::ranges::copy_if(alike, std::back_inserter(vectors),
                       [](const Array* a) { return a->columns.size() == 1; });
  require_at_most(vectors.size(), most_channels + 1, "channels");
  require_at_most(vectors.size() * (alike.size() - vectors.size()), 16 * most_channels,
                  "pairs of a vector and a matrix of one length");
  for (const Array* matrix : alike) {
    if (matrix->columns.size() == 1) continue;
    Arrays arrays{matrix};
    arrays.insert(arrays.end(), vectors.begin(), vectors.end());
    add_group(matrix->place.path, columns_of(arrays, neighbours), into);
  }
  if (vectors.size() < alike.size()) return;
  std::vector<std::string> paths;
  for (std::size_t i = 0; i < vectors.size() && i < 4; ++i)
    paths.push_back(i < 3 ? vectors[i]->place.path : "...");
  const std::string& scope = alike[0]->place.scopes.back();
  add_group(fills_its_scope && !scope.empty() ? scope : fmt::format("{}", fmt::join(paths, "+")),
            columns_of(vectors, neighbours), into);
}

FileGroups groups_of(const Contents& contents) {
  constexpr std::size_t too_few = 16;
  std::size_t longest = 0;
  for (const Array& array : contents.arrays) longest = std::max(longest, length_of(array));
  std::vector<Arrays> sets;
  std::map<std::string, std::map<std::size_t, std::size_t>> set_of;
  for (const Array& array : contents.arrays) {
    if (length_of(array) < std::clamp<std::size_t>(longest, 2, too_few)) continue;
    const auto [set, is_new] = set_of[array.place.scopes.back()].emplace(length_of(array), sets.size());
    (is_new ? sets.emplace_back() : sets[set->second]).push_back(&array);
  }
  FileGroups found{.warnings = contents.warnings, .key = "variable"};
  const Neighbours neighbours(contents.arrays);
  for (const Arrays& alike : sets)
    add_recordings(alike, set_of[alike[0]->place.scopes.back()].size() == 1, neighbours, found);
  if (const auto& unread = contents.unread; !unread.empty()) {
    const std::size_t named = std::min<std::size_t>(unread.size(), 8);
    found.warnings.push_back(
        {code::not_read,
         fmt::format("{}{} cannot be read: to use it, save its numbers as a real matrix, as with "
                     "table2array or the Data of a timeseries",
                     fmt::join(unread.begin(), unread.begin() + named, ", "),
                     named < unread.size() ? fmt::format(" and {} more", unread.size() - named) : "")});
  }
  return found;
}

/// Bytes 124 to 127 give the version, and show the byte order.
std::string_view version_mark(std::string_view top) { return top.size() < 128 ? "" : top.substr(124, 4); }

}  // namespace

bool is_mat(std::string_view top) {
  using namespace std::string_view_literals;
  const std::string_view mark = version_mark(top);
  return mark == "\0\1IM"sv || mark == "\1\0MI"sv || mark == "\0\2IM"sv || is_version_4(top);
}

FileGroups read(const Path& path, const Progress& progress) {
  const FileBytes file(path);
  const std::string top(ByteWindow().view(file, 0, 512));
  if (is_version_4(top)) return groups_of(read_version_4(file));
  return groups_of(version_mark(top)[1] == 2 ? read_version_73(path, progress)
                                             : read_version_5(file, progress));
}

}  // namespace heavyspot::mat
