#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "acquire/session.h"
#include "formats/json.h"

namespace heavyspot {

/// The station's one live session, and the set-up that each source last had. A set-up is the keys of a set-up
/// file as JSON, with paths that count from the workspace. Any thread may call it.
class LiveDesk {
 public:
  explicit LiveDesk(Path workspace);

  /// Opens `wanted.source` with the set-up that it last had, and any other keys of `wanted`.
  void connect(const Json& wanted);
  void disconnect();
  /// Applies and stores the open source's set-up. Throws `edit-conflict` unless `revision` is the latest.
  void edit(const Json& document, std::int64_t revision);
  /// With no level it only plays the signal. The source is closed meanwhile.
  [[nodiscard]] Json calibrate(std::optional<double> level_v);

  /// Throws if no source is open.
  [[nodiscard]] std::shared_ptr<LiveSession> session() const;
  /// The `setup` with every channel listed, its `revision`, and the source's `inputs`.
  [[nodiscard]] Json setup() const;
  [[nodiscard]] Json frame(SnapshotRequest request) const;
  /// What errors call the set-up.
  [[nodiscard]] Path setup_place() const { return workspace_ / "set-up"; }

 private:
  struct State {
    std::shared_ptr<LiveSession> session;
    Json document;
    std::int64_t revision = 0;
    Warnings warnings;
  };
  [[nodiscard]] State state() const;
  void publish(std::shared_ptr<LiveSession> session, const Json& document, Warnings warnings = {});
  [[nodiscard]] LiveSetup read(const Json& document) const;
  [[nodiscard]] Json stored() const;
  void store(const Json& document) const;
  void release() const;
  void open(const Json& document);

  Path workspace_;
  std::mutex changing_;  ///< Held while a source opens, which may take seconds
  mutable std::mutex mutex_;
  State state_;
};

}  // namespace heavyspot
