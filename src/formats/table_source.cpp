#include "formats/table_source.h"

#include <cmath>

#include "signal/time_stamps.h"

namespace heavyspot {
namespace {

/// Turns intervals into times, and keeps a wall clock counting past midnight.
void continue_stamps(Stamps kind, std::vector<double>& stamps_s, std::optional<double>& last_s) {
  constexpr double day_s = 86400;
  if (kind == Stamps::times) return;
  for (double& stamp : stamps_s) {
    if (last_s) stamp += kind == Stamps::intervals ? *last_s : day_s * std::round((*last_s - stamp) / day_s);
    last_s = stamp;
  }
}

class TableSource : public BlockSource {
 public:
  TableSource(PartedTable table, const Opening& opening)
      : table_(std::move(table)), stamps_are_exact_(opening.options.stamps_are_exact) {
    Layout& layout = table_.layout;
    if (table_.stamps != Stamps::none || !layout.frames) survey(opening);
    if (const auto rate_hz = time_base_.rate_hz()) {
      layout.rate_hz = rate_hz;
      start_s = time_base_.start_s();
      has_times_ = stamps_are_exact_ || !time_base_.is_even();
      append(opening.warnings, time_base_.warnings());
    }
    has_own_rate = layout.rate_hz.has_value();
    if (!has_own_rate) layout.rate_hz = opening.options.rate_hz;
  }

  [[nodiscard]] const Layout& layout() const override { return table_.layout; }

  [[nodiscard]] BlockPtr next() override {
    while (place_.part < table_.parts) {
      const std::size_t part = place_.part++;
      auto [block, stamps_s] = kept_.empty() ? read(part) : kept_[part];
      if (block->frames == 0) continue;
      if (has_times_ && block->times_s.empty()) {
        block->times_s = stamps_are_exact_
                             ? stamps_s
                             : time_base_.times_s(place_.frames, block->frames, stamps_s, place_.time_s);
        if (!kept_.empty()) kept_[part].stamps_s = {};
      }
      if (has_times_) place_.time_s = block->times_s.back();
      place_.frames += block->frames;
      return block;
    }
    return nullptr;
  }

  void rewind() override { place_ = {}; }

  std::optional<double> start_s;
  bool has_own_rate = false;

 private:
  TableRows read(std::size_t part) {
    TableRows rows = table_.read(part);
    continue_stamps(table_.stamps, rows.stamps_s, place_.stamp_s);
    return rows;
  }

  void survey(const Opening& opening) {
    std::size_t frames = 0;
    for (std::size_t part = 0; part < table_.parts; ++part) {
      TableRows rows = read(part);
      if (!time_base_.add(rows.stamps_s) && !stamps_are_exact_) rows.stamps_s = std::vector<double>();
      frames += rows.block->frames;
      kept_.push_back(std::move(rows));
      const std::size_t frame_bytes = sizeof(float) * layout().channels.size() + sizeof(double);
      if (frames * frame_bytes > opening.options.memory_bytes) kept_.clear();
      opening.progress("Reading", (part + 1.0) / table_.parts);
    }
    table_.layout.frames = frames;
    place_ = {};
  }

  struct Place {
    std::size_t part = 0;
    std::size_t frames = 0;
    double time_s = -HUGE_VAL;
    std::optional<double> stamp_s;
  };

  PartedTable table_;
  bool stamps_are_exact_;
  bool has_times_ = false;
  TimeBase time_base_;
  std::vector<TableRows> kept_;  ///< Every part, or none
  Place place_;
};

}  // namespace

Strand strand_of(PartedTable table, const Opening& opening) {
  auto source = std::make_unique<TableSource>(std::move(table), opening);
  Strand strand{.start_s = source->start_s, .has_own_rate = source->has_own_rate};
  strand.source = std::move(source);
  return strand;
}

}  // namespace heavyspot
