#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>

#include <boost/unordered/unordered_flat_map.hpp>

#include "service/support/task.h"

namespace stonecutter::service {

// An AsyncMutex for each key, which exists only while it is held. Any thread may call it.
class KeyedMutex {
 public:
  struct Unlock {
    std::uint64_t key;
    void operator()(KeyedMutex* mutex) const { mutex->unlock(key); }
  };
  using Lock = std::unique_ptr<KeyedMutex, Unlock>;

  // Null if it is held.
  Lock try_lock(std::uint64_t key) {
    const std::scoped_lock lock(mutex_);
    return {waiting_.try_emplace(key).second ? this : nullptr, {key}};
  }

  Task<Lock> lock(std::uint64_t key) {
    co_await suspend([&](Resume resume) {
      const std::scoped_lock lock(mutex_);
      const auto [place, is_free] = waiting_.try_emplace(key);
      is_free ? resume() : place->second.push_back(std::move(resume));
    });
    co_return Lock(this, {key});
  }

 private:
  void unlock(std::uint64_t key) {
    const std::scoped_lock lock(mutex_);
    const auto place = waiting_.find(key);
    if (place->second.empty()) return waiting_.erase(place);
    place->second.front()();
    place->second.pop_front();
  }

  std::mutex mutex_;
  boost::unordered_flat_map<std::uint64_t, std::list<Resume>> waiting_;
};

}  // namespace stonecutter::service
