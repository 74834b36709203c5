#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <unordered_set>
#include <vector>

#include "service/boards/ranking.h"
#include "service/ports/feed_store.h"
#include "service/views/restrictions.h"

namespace stonecutter::service {

// One board in memory, which follows the feed. Any thread may call it.
class LiveBoard {
 public:
  // A player who may have runs that the board leaves out.
  struct Moderated {
    Id player = kNoId;
    bool banned = false;
    int points = 0;  // Of their entry.
  };

  // The board as it was when this was made. Rather than a copy of it, this keeps what has been
  // overwritten since.
  class Snapshot {
   public:
    explicit Snapshot(std::shared_ptr<LiveBoard> board);
    ~Snapshot();
    Snapshot(const Snapshot&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;

    // The next few, best first. Empty at the end.
    std::vector<Standing> next();
    [[nodiscard]] const std::vector<Moderated>& moderated() const { return moderated_; }

   private:
    friend LiveBoard;

    std::shared_ptr<LiveBoard> board_;
    std::vector<Moderated> moderated_;
    Standing::Key from_{};  // Those before it have been given.
    std::unordered_set<Id> changed_;
    std::map<Standing::Key, Standing> overwritten_;
  };

  // From all the scores that count, and the players who have one that is held or voided.
  LiveBoard(BoardId id, std::vector<Standing> standings, std::set<Id> moderated,
            const Restrictions& restrictions);

  void apply(const Changes& changes);
  void read(const std::function<void(const Ranking&)>& look) const;
  [[nodiscard]] std::size_t size() const;

 private:
  std::optional<Standing> take(Id player);
  void offer(const Standing& standing);
  void before_changing(Id player);

  BoardId id_;
  const Restrictions* restrictions_;
  mutable std::mutex mutex_;
  Ranking ranking_;
  Ranking banned_;  // Kept apart, so that lifting a ban needs no read.
  std::set<Id> moderated_;
  std::set<Snapshot*> snapshots_;
};

}  // namespace stonecutter::service
