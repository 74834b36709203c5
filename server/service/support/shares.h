#pragma once

#include <cstddef>
#include <mutex>

#include <boost/intrusive/list.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include "service/support/interruption.h"
#include "service/support/source.h"

namespace stonecutter::service {

// A bounded number of places. While any is free, whoever asks gets one. After that, the source that
// holds the most gives way to one that holds clearly fewer. Any thread may call it.
class Shares {
 public:
  // Held for as long as it lives, unless its call is told to give way.
  class Place : public boost::intrusive::list_base_hook<> {
   public:
    // Throws a Refusal if there is none for this source.
    Place(Shares& shares, Source source, Interruption& call);
    ~Place();
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;

   private:
    friend Shares;

    Shares* shares_;
    Source source_;
    Interruption* call_;
  };

  explicit Shares(int places) : free_(places) {}

 private:
  void make_room_for(Source source);
  void release(Place& place);

  std::mutex mutex_;
  int free_;
  boost::unordered_flat_map<Source, boost::intrusive::list<Place>> held_;  // Oldest first.
};

}  // namespace stonecutter::service
