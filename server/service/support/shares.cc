#include "service/support/shares.h"

#include <algorithm>

namespace stonecutter::service {

Shares::Place::Place(Shares& shares, Source source, Interruption& call)
    : shares_(&shares), source_(source), call_(&call) {
  const std::scoped_lock lock(shares.mutex_);
  if (shares.free_ == 0) shares.make_room_for(source);
  shares.held_[source].push_back(*this);
  --shares.free_;
}

Shares::Place::~Place() {
  const std::scoped_lock lock(shares_->mutex_);
  if (is_linked()) shares_->release(*this);
}

// The newest goes, since it has the least to lose.
void Shares::make_room_for(Source source) {
  const auto own = held_.find(source);
  const std::size_t would_hold = 1 + (own != held_.end() ? own->second.size() : 0);
  auto& most = std::max_element(held_.begin(), held_.end(), [](const auto& a, const auto& b) {
                 return a.second.size() < b.second.size();
               })->second;
  if (most.size() <= would_hold) throw overloaded();
  Place& newest = most.back();
  release(newest);
  newest.call_->give_way();
}

void Shares::release(Place& place) {
  const auto own = held_.find(place.source_);
  own->second.erase(own->second.iterator_to(place));
  if (own->second.empty()) held_.erase(own);
  ++free_;
}

}  // namespace stonecutter::service
