#include "service/boards/ranking.h"

#include <algorithm>

#include <boost/multi_index/hashed_index.hpp>
#include <boost/multi_index/member.hpp>
#include <boost/multi_index/ranked_index.hpp>
#include <boost/multi_index_container.hpp>

namespace stonecutter::service {
namespace {

namespace indices = boost::multi_index;

// Points and a time share one word. The time's bits last until the year 2248.
constexpr int kTimeBits = 43;
constexpr std::int64_t kMostPoints = rules::kMostPoints;

}  // namespace

Standing::Standing(const Score& score)
    : key{((kMostPoints - score.points) << kTimeBits) + score.reached.time_since_epoch().count(),
          score.order},
      player(score.player),
      run(score.run) {}

int Standing::points() const { return static_cast<int>(kMostPoints - (key[0] >> kTimeBits)); }

Time Standing::reached() const {
  return Time(Time::duration(key[0] % (std::int64_t{1} << kTimeBits)));
}

struct Ranking::Index
    : indices::multi_index_container<
          Standing,
          indices::indexed_by<
              indices::ranked_unique<indices::member<Standing, Standing::Key, &Standing::key>>,
              indices::hashed_unique<indices::member<Standing, Id, &Standing::player>>>> {};

Ranking::Ranking() : index_(std::make_unique<Index>()) {}
Ranking::Ranking(Ranking&& other) noexcept = default;
Ranking& Ranking::operator=(Ranking&& other) noexcept = default;
Ranking::~Ranking() = default;

// Going best first, a player's other scores are turned away as duplicates. It also puts
// neighbours in rank next to each other in memory.
Ranking::Ranking(std::vector<Standing> standings) : Ranking() {
  std::ranges::sort(standings, {}, &Standing::key);
  for (const Standing& standing : standings) index_->insert(index_->end(), standing);
}

void Ranking::offer(const Standing& standing) {
  auto& by_player = index_->get<1>();
  const auto [held, added] = by_player.insert(standing);
  if (!added && standing.key < held->key) by_player.replace(held, standing);
}

void Ranking::remove(Id player) { index_->get<1>().erase(player); }

std::size_t Ranking::size() const { return index_->size(); }

std::optional<Standing> Ranking::of(Id player) const {
  const auto found = index_->get<1>().find(player);
  return found != index_->get<1>().end() ? std::optional(*found) : std::nullopt;
}

std::optional<std::size_t> Ranking::place_of(Id player) const {
  const auto found = index_->get<1>().find(player);
  if (found == index_->get<1>().end()) return std::nullopt;
  return index_->rank(index_->project<0>(found));
}

std::size_t Ranking::place_at(const Standing::Key& key) const {
  return index_->lower_bound_rank(key);
}

std::size_t Ranking::first_around(std::size_t place, std::size_t count) const {
  return std::min(place - std::min(place, (count - 1) / 2), size() - std::min(size(), count));
}

std::vector<Standing> Ranking::slice(std::size_t first, std::size_t count) const {
  std::vector<Standing> standings;
  for (auto at = index_->nth(first); at != index_->end() && standings.size() < count; ++at)
    standings.push_back(*at);
  return standings;
}

}  // namespace stonecutter::service
