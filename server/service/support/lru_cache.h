#pragma once

#include <list>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <utility>

namespace stonecutter::service {

// A bounded map that forgets what was used longest ago. Any thread may call it.
template <typename Key, typename Value, typename Hash = std::hash<Key>>
class LruCache {
 public:
  explicit LruCache(std::size_t capacity) : capacity_(capacity) {}

  std::optional<Value> get(const Key& key) {
    const std::scoped_lock lock(mutex_);
    const Value* value = touch(key);
    return value != nullptr ? std::optional(*value) : std::nullopt;
  }

  // Calls `change` on the key's value, a default one if it is new, and returns what it returns.
  auto update(const Key& key, const auto& change) {
    const std::scoped_lock lock(mutex_);
    if (touch(key) == nullptr) {
      if (places_.size() == capacity_) {
        places_.erase(newest_first_.back().first);
        newest_first_.pop_back();
      }
      places_.emplace(key, newest_first_.emplace(newest_first_.begin(), key, Value{}));
    }
    return change(newest_first_.front().second);
  }

  void put(const Key& key, Value value) {
    update(key, [&](Value& held) { held = std::move(value); });
  }

  void erase(const Key& key) {
    const std::scoped_lock lock(mutex_);
    if (const auto place = places_.extract(key)) newest_first_.erase(place.mapped());
  }

 private:
  using Entries = std::list<std::pair<Key, Value>>;

  Value* touch(const Key& key) {
    const auto place = places_.find(key);
    if (place == places_.end()) return nullptr;
    newest_first_.splice(newest_first_.begin(), newest_first_, place->second);
    return &place->second->second;
  }

  std::size_t capacity_;
  std::mutex mutex_;
  Entries newest_first_;
  std::unordered_map<Key, typename Entries::iterator, Hash> places_;
};

}  // namespace stonecutter::service
