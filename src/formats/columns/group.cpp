#include "formats/columns/group.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <mutex>
#include <utility>

#include "core/parallel.h"
#include "core/text.h"
#include "formats/columns/roles.h"
#include "formats/table_source.h"
#include "signal/channel_names.h"

namespace heavyspot::columns {
namespace {

void read_scaled(const Column& column, std::size_t first, std::span<double> values, ByteWindow& window) {
  column.samples.read(first, values, window);
  if (column.scale) column.scale(values);
}

void read_as_floats(const Column& column, std::size_t first, std::span<float> samples, ByteWindow& window) {
  if (!column.scale) return column.samples.read(first, samples, window);
  std::array<double, 2048> values;
  for (std::size_t done = 0; done < samples.size(); done += values.size()) {
    const std::size_t count = std::min(values.size(), samples.size() - done);
    read_scaled(column, first + done, std::span(values).first(count), window);
    float* out = samples.data() + done;
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) out[i] = static_cast<float>(values[i]);
  }
}

/// Reads columns of one length in parts of one size, on all cores.
class PartReader {
 public:
  PartReader(std::vector<Column> columns, std::size_t frames_a_part)
      : columns_(std::move(columns)), frames_a_part_(frames_a_part) {}

  TableRows operator()(std::size_t part) {
    const std::size_t first = part * frames_a_part_;
    const std::size_t left = columns_[0].samples.size() - first;
    const std::size_t frames = std::min(frames_a_part_, left);
    TableRows rows = spare_.block ? std::exchange(spare_, {}) : blank_rows();
    rows.block->frames = frames;
    if (columns_[0].time) rows.stamps_s.resize(frames);
    const std::size_t together = columns_[0].samples.is_interleaved() ? columns_.size() : 1;
    const std::size_t tile = (1U << 18U) / together + 1;
    const std::size_t tiles = (frames + tile - 1) / tile;
    // Fresh memory costs as much as filling it, so the next part's is fetched meanwhile.
    const std::size_t fetches = left > frames ? 1 : 0;
    parallel_for(fetches + tiles * columns_.size() / together, [&](std::size_t task) {
      if (task < fetches) return void(spare_ = blank_rows());
      const std::size_t at = (task - fetches) % tiles * tile;
      read_tile(first, {at, std::min(tile, frames - at), (task - fetches) / tiles * together, together},
                rows);
    });
    return rows;
  }

 private:
  struct Tile {
    std::size_t first_frame;
    std::size_t frames;
    std::size_t first_column;
    std::size_t columns;
  };

  /// The last block that every stage has let go of, on whichever thread.
  struct Spent {
    std::mutex mutex;
    std::unique_ptr<Block> block;

    std::unique_ptr<Block> swap(std::unique_ptr<Block> other) {
      const std::scoped_lock lock(mutex);
      return std::exchange(block, std::move(other));
    }
  };

  [[nodiscard]] TableRows blank_rows() const {
    std::unique_ptr<Block> block = spent_->swap(nullptr);
    if (!block) block = std::make_unique<Block>(columns_.size(), frames_a_part_);
    block->times_s = std::vector<double>();
    const auto recycle = [spent = std::weak_ptr(spent_)](Block* done) {
      std::unique_ptr<Block> owned(done);
      if (const auto kept = spent.lock()) kept->swap(std::move(owned));
    };
    return {{block.release(), recycle}, large_vector<double>(columns_[0].time ? frames_a_part_ : 0)};
  }

  void read_tile(std::size_t part_start, const Tile& tile, TableRows& rows) const {
    const std::size_t first = part_start + tile.first_frame;
    ByteWindow window;
    for (std::size_t c = tile.first_column; c < tile.first_column + tile.columns; ++c)
      read_as_floats(columns_[c], first, rows.block->channel(c).subspan(tile.first_frame, tile.frames),
                     window);
    if (columns_[0].time && tile.first_column == 0)
      read_scaled(*columns_[0].time, first, std::span(rows.stamps_s).subspan(tile.first_frame, tile.frames),
                  window);
  }

  std::vector<Column> columns_;
  std::size_t frames_a_part_;
  std::shared_ptr<Spent> spent_ = std::make_shared<Spent>();
  TableRows spare_;
};

/// For columns of one length and one time base.
Strand strand_of_alike(std::vector<Column> columns, const Opening& opening) {
  const Column& first = columns.front();
  const std::size_t frames = first.samples.size();
  const std::optional<double> start_s = first.start_s;
  const std::size_t part_bytes = opening.options.memory_bytes / 8 + 64;
  const std::size_t parts = frames * (sizeof(float) * columns.size() + sizeof(double)) / part_bytes + 1;
  const std::size_t frames_a_part = (frames + parts - 1) / parts;
  PartedTable table{{.rate_hz = first.rate_hz, .frames = frames},
                    Stamps::none,
                    (frames + frames_a_part - 1) / frames_a_part};
  if (first.time) table.stamps = opening.options.interval_column ? Stamps::intervals : Stamps::times;
  for (const Column& column : columns) table.layout.channels.push_back(column.heading);
  table.read = PartReader(std::move(columns), frames_a_part);
  Strand strand = strand_of(std::move(table), opening);
  if (!strand.start_s) strand.start_s = start_s;
  return strand;
}

ColumnEnds ends_of(const Column& column) {
  constexpr std::size_t looked_at = 100;
  const std::size_t size = column.samples.size();
  ColumnEnds ends{column.heading, column.samples.values(0, looked_at),
                  column.samples.values(size - std::min(size, looked_at), looked_at)};
  if (column.scale) column.scale(ends.first);
  if (column.scale) column.scale(ends.last);
  ends.is_timed = column.rate_hz || column.time;
  ends.is_own_array = !column.heading.name.empty();
  return ends;
}

/// One of a group's columns of time.
struct GroupClock {
  std::shared_ptr<const Column> column;  ///< In seconds
  double first_s = 0;
  double last_s = 0;
};

GroupClock clock_of(Column column, const ColumnEnds& ends, double seconds_a_unit) {
  column.scale = [own = column.scale, to_seconds = times_factor(seconds_a_unit)](std::span<double> values) {
    if (own) own(values);
    to_seconds(values);
  };
  return {std::make_shared<Column>(std::move(column)), seconds_a_unit * ends.first.front(),
          seconds_a_unit * ends.last.back()};
}

/// The clock named after `channel`, as "time_x" is after "x"; or else the first, if the others agree with it.
const GroupClock& clock_for(const Column& channel, const std::vector<GroupClock>& clocks) {
  const auto own = words_of(channel.heading.name);
  for (const GroupClock& clock : clocks) {
    const auto words = words_of(clock.column->heading.name);
    if (!own.empty() && words.size() > 1 && (words.back() == own.back() || words.front() == own.front()))
      return clock;
  }
  const GroupClock& first = clocks.front();
  const double step_s = (first.last_s - first.first_s) / channel.samples.size();
  for (const GroupClock& other : clocks) {
    const bool is_a_date = std::abs(other.first_s - first.first_s) > 1e8;
    if (is_a_date ||
        std::abs(other.first_s - first.first_s) + std::abs(other.last_s - first.last_s) <= 2 * step_s)
      continue;
    throw BadInput(
        code::missing_key,
        fmt::format("{} and {} hold different times, and it is not plain which is that of {}: name each "
                    "after its channel, as time_x for x, or choose one with --time-column",
                    in_quotes(first.column->heading.name), in_quotes(other.column->heading.name),
                    in_quotes(channel.heading.name)));
  }
  return first;
}

/// Ties the time columns among those of one length to the rest, and marks which are channels.
void assign_roles(std::vector<Column>& columns, const std::vector<std::size_t>& alike,
                  std::optional<std::size_t> stated, const RecordingOptions& options,
                  std::vector<bool>& is_channel) {
  std::vector<ColumnEnds> ends;
  for (const std::size_t c : alike) {
    ends.push_back(ends_of(columns[c]));
    ends.back().is_stated_time = c == stated;
  }
  const Roles roles = find_roles(ends, options);
  for (const std::size_t k : roles.channels) is_channel[alike[k]] = true;
  if (!roles.time) return;
  std::vector clocks{clock_of(columns[alike[*roles.time]], ends[*roles.time], roles.seconds_a_unit)};
  const bool is_stated = ends[*roles.time].is_stated_time;
  for (std::size_t k = 0; k < alike.size() && !is_stated; ++k) {
    if (k == *roles.time || is_channel[alike[k]]) continue;
    if (const Roles alone = find_roles({ends[k]}, options); alone.time)
      clocks.push_back(clock_of(columns[alike[k]], ends[k], alone.seconds_a_unit));
  }
  for (const std::size_t k : roles.channels) {
    if (!ends[k].is_timed || is_stated) columns[alike[k]].time = clock_for(columns[alike[k]], clocks).column;
  }
}

std::vector<Column> channels_among(std::vector<Column> columns, const Opening& opening) {
  std::vector<Channel> headings;
  std::map<std::size_t, std::vector<std::size_t>> by_length;
  for (const Column& column : columns) {
    by_length[column.samples.size()].push_back(headings.size());
    headings.push_back(column.heading);
  }
  const auto stated = stated_time_column(headings, opening.options);
  std::vector<bool> is_channel(columns.size());
  for (const auto& [length, alike] : by_length)
    assign_roles(columns, alike, stated, opening.options, is_channel);
  std::vector<Column> channels;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const auto& wanted = opening.variables;
    if (!is_channel[c] || (!wanted.empty() && std::ranges::count(wanted, columns[c].variable) == 0)) continue;
    Channel& heading = channels.emplace_back(std::move(columns[c])).heading;
    if (heading.name.empty()) heading.name = std::to_string(channels.size());
  }
  if (channels.empty()) throw BadInput(code::bad_file, std::string(only_time_problem));
  return channels;
}

std::vector<Strand> strands_of(const std::vector<Column>& columns, const Opening& opening) {
  require_at_most(columns.size(), most_channels + 1, "channels");
  std::vector<std::vector<Column>> runs;
  for (Column& column : channels_among(columns, opening)) {
    const auto timing = [](const Column& c) {
      return std::tuple(c.samples.size(), c.rate_hz, c.start_s, c.time.get());
    };
    if (runs.empty() || timing(runs.back().front()) != timing(column)) runs.emplace_back();
    runs.back().push_back(std::move(column));
  }
  RecordingOptions shared = opening.options;
  shared.memory_bytes /= runs.size();
  std::vector<Strand> strands;
  strands.reserve(runs.size());
  for (auto& run : runs)
    strands.push_back(strand_of_alike(std::move(run), {shared, opening.progress, opening.warnings}));
  return strands;
}

}  // namespace

std::optional<double> rate_of_step(double step_s) {
  return step_s > 1e-15 && step_s < 1e9 ? std::optional(1 / step_s) : std::nullopt;
}

Scaling times_factor(double factor) {
  return [factor](std::span<double> values) {
    for (double& value : values) value *= factor;
  };
}

void add_group(std::string name, std::vector<Column> columns, FileGroups& into) {
  std::erase_if(columns, [](const Column& column) { return column.samples.size() == 0; });
  if (columns.empty()) return;
  // LabVIEW and others write a step of 1 where they know none.
  const bool has_rates =
      std::ranges::any_of(columns, [](const Column& c) { return c.rate_hz.value_or(1) != 1; });
  FileGroup group{std::move(name)};
  for (Column& column : columns) {
    if (!has_rates) column.rate_hz.reset();
    if (!column.rate_hz || !(std::abs(column.start_s.value_or(0)) < 1e12)) column.start_s.reset();
    group.frames = std::max(group.frames, column.samples.size());
    group.is_timed = group.is_timed || column.rate_hz || column.time;
    if (!column.variable.empty()) group.variables.push_back(column.variable);
  }
  group.open = [columns = std::move(columns)](const Opening& opening) {
    return strands_of(columns, opening);
  };
  into.groups.push_back(std::move(group));
  require_at_most(into.groups.size(), most_groups, "groups of channels");
}

}  // namespace heavyspot::columns
