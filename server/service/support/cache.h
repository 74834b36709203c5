#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <utility>

#include <boost/unordered/unordered_flat_map.hpp>

namespace stonecutter::service {

// A bounded map. When it is full, a hand goes round the entries and replaces the first that has not
// been used since it last passed. A list in order of use would be exact, but keeping it touches
// memory all over the heap on every hit. Any thread may call it.
template <typename Key, typename Value, typename Hash = boost::hash<Key>>
class Cache {
 public:
  explicit Cache(std::size_t capacity) : capacity_(capacity) {}

  std::optional<Value> get(const Key& key) {
    const std::scoped_lock lock(mutex_);
    const Value* value = touch(key);
    return value != nullptr ? std::optional(*value) : std::nullopt;
  }

  // Calls `change` on the key's value, a default one if it is new, and returns what it returns.
  auto update(const Key& key, const auto& change) {
    const std::scoped_lock lock(mutex_);
    Value* value = touch(key);
    return change(value != nullptr ? *value : add(key));
  }

  void put(const Key& key, Value value) {
    update(key, [&](Value& held) { held = std::move(value); });
  }

  void clear() {
    const std::scoped_lock lock(mutex_);
    index_.clear();
    entries_.clear();
  }

  // Gives the key the default value again, if it is here.
  void reset(const Key& key) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = index_.find(key); found != index_.end()) *found->second = {key};
  }

 private:
  struct Entry {
    Key key;
    bool used = false;
    Value value{};
  };

  Value* touch(const Key& key) {
    const auto found = index_.find(key);
    if (found == index_.end()) return nullptr;
    found->second->used = true;
    return &found->second->value;
  }

  Value& add(const Key& key) {
    Entry& entry = entries_.size() < capacity_ ? entries_.emplace_back() : evict();
    entry = {key};
    index_.emplace(key, &entry);
    return entry.value;
  }

  Entry& evict() {
    while (true) {
      Entry& entry = entries_[hand_++ % capacity_];
      if (std::exchange(entry.used, false)) continue;
      index_.erase(entry.key);
      return entry;
    }
  }

  std::size_t capacity_;
  std::mutex mutex_;
  std::deque<Entry> entries_;
  boost::unordered_flat_map<Key, Entry*, Hash> index_;
  std::size_t hand_ = 0;
};

}  // namespace stonecutter::service
