#pragma once

#include <google/protobuf/util/time_util.h>

#include "evidence/calendar.h"

namespace stonecutter::evidence {

inline google::protobuf::Timestamp timestamp_of(Time time) {
  return google::protobuf::util::TimeUtil::MillisecondsToTimestamp(time.time_since_epoch().count());
}

inline Time time_of(const google::protobuf::Timestamp& timestamp) {
  return Time(Time::duration(google::protobuf::util::TimeUtil::TimestampToMilliseconds(timestamp)));
}

}  // namespace stonecutter::evidence
