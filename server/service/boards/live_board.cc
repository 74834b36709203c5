#include "service/boards/live_board.h"

#include <algorithm>
#include <limits>

namespace stonecutter::service {

LiveBoard::LiveBoard(BoardId id, std::vector<Standing> standings, std::set<Id> moderated,
                     const Restrictions& restrictions)
    : id_(id), restrictions_(&restrictions), moderated_(std::move(moderated)) {
  const auto banned = std::ranges::partition(
      standings, [&](const Standing& own) { return !restrictions.of(own.player).banned; });
  banned_ = Ranking({banned.begin(), banned.end()});
  standings.erase(banned.begin(), banned.end());
  ranking_ = Ranking(std::move(standings));
}

void LiveBoard::apply(const Changes& changes) {
  const std::scoped_lock lock(mutex_);
  for (const Score& score : changes.scores) {
    if (score.board != id_) continue;
    // A rating may go down.
    if (id_.kind == BoardKind::kRating) take(score.player);
    offer(Standing(score));
  }
  for (const auto& [board, player, best] : changes.rescored) {
    if (board != id_) continue;
    moderated_.insert(player);
    take(player);
    if (best) offer(Standing(*best));
  }
  for (const Restriction& changed : changes.players) {
    const auto standing = take(changed.player);
    if (standing && !changed.deleted) offer(*standing);
    if (changed.deleted) moderated_.erase(changed.player);
  }
}

void LiveBoard::read(const std::function<void(const Ranking&)>& look) const {
  const std::scoped_lock lock(mutex_);
  look(ranking_);
}

std::size_t LiveBoard::size() const {
  const std::scoped_lock lock(mutex_);
  return ranking_.size();
}

std::optional<Standing> LiveBoard::take(Id player) {
  Ranking& holder = banned_.of(player) ? banned_ : ranking_;
  const auto standing = holder.of(player);
  if (standing) before_changing(player);
  holder.remove(player);
  return standing;
}

// Whoever is on it already is moved only by their own entry in `Changes::players`.
void LiveBoard::offer(const Standing& standing) {
  const Id player = standing.player;
  const bool banned =
      banned_.of(player) || (restrictions_->of(player).banned && !ranking_.of(player));
  before_changing(player);
  (banned ? banned_ : ranking_).offer(standing);
}

void LiveBoard::before_changing(Id player) {
  for (Snapshot* snapshot : snapshots_) {
    if (!snapshot->changed_.insert(player).second) continue;
    if (const auto old = ranking_.of(player); old && old->key >= snapshot->from_)
      snapshot->overwritten_.emplace(old->key, *old);
  }
}

LiveBoard::Snapshot::Snapshot(std::shared_ptr<LiveBoard> board) : board_(std::move(board)) {
  const std::scoped_lock lock(board_->mutex_);
  for (const Standing& own : board_->banned_.slice(0, board_->banned_.size()))
    moderated_.push_back({own.player, true});
  for (const Id player : board_->moderated_) {
    const auto entry = board_->ranking_.of(player);
    if (!board_->banned_.of(player))
      moderated_.push_back(
          {player, board_->restrictions_->of(player).banned, entry ? entry->points() : 0});
  }
  board_->snapshots_.insert(this);
}

LiveBoard::Snapshot::~Snapshot() {
  const std::scoped_lock lock(board_->mutex_);
  board_->snapshots_.erase(this);
}

std::vector<Standing> LiveBoard::Snapshot::next() {
  constexpr std::size_t kAtOnce = 64;
  constexpr Standing::Key kEnd{std::numeric_limits<std::int64_t>::max(),
                               std::numeric_limits<std::int64_t>::max()};
  std::vector<Standing> found;
  while (found.empty() && from_ != kEnd) {
    const std::scoped_lock lock(board_->mutex_);
    found = board_->ranking_.slice(board_->ranking_.place_at(from_), kAtOnce + 1);
    from_ = found.size() > kAtOnce ? found.back().key : kEnd;
    std::erase_if(found, [&](const Standing& own) {
      return own.key == from_ || changed_.contains(own.player);
    });
    while (!overwritten_.empty() && overwritten_.begin()->first < from_)
      found.push_back(overwritten_.extract(overwritten_.begin()).mapped());
  }
  std::ranges::sort(found, {}, &Standing::key);
  return found;
}

}  // namespace stonecutter::service
