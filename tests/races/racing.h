#pragma once

#include "evidence/verify/export_check.h"
#include "stonecutter/v1/race_service.pb.h"
#include "support/contest.h"

namespace stonecutter::test {

using namespace std::chrono_literals;
using Names = std::vector<std::string>;

class Racing : public Contest {
 protected:
  Racing() { mode = v1::MODE_RACE; }

  [[nodiscard]] Client as(const std::string& name) const { return server.player(GetParam(), name); }

  // The first hosts it. It is full, and counting down.
  v1::Race gather(const Names& names);
  // It is matched, and counting down.
  v1::Race match(const Names& names);
  void pass_countdown() { server.clock().advance(5s); }
  // Imports easy levels into the reserve, unlike those of the catalogue.
  void reserve(int count);

  Result<v1::FindRaceResponse> find(const std::string& name, const std::string& json = "{}");
  [[nodiscard]] v1::GetRaceResponse look(const v1::Race& race, int after = 0) const;
  // Returns at the end of the stream.
  Result<void> watch(const v1::Race& race, int after,
                     const std::function<void(const v1::WatchRaceResponse&)>& on_message) const;
  // Such as "1:amy 2:zed".
  [[nodiscard]] std::string places(const v1::Race& race) const;
  // Such as "joined joined countdown".
  [[nodiscard]] std::string story(const v1::Race& race) const;
  [[nodiscard]] static std::string board_of(const v1::Race& race);
};

}  // namespace stonecutter::test
