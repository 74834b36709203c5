#include "proof/crowd.h"

#include <algorithm>
#include <utility>

#include "proof/stocker.h"
#include "stonecutter/v1/race_service.pb.h"
#include "support/programs.h"
#include "support/waiting.h"

namespace stonecutter::test {

using namespace std::chrono_literals;

std::string record_of(int turn, const v1::Move& move, const v1::Outcome& outcome) {
  return std::to_string(turn) + " " + move.SerializeAsString() + outcome.SerializeAsString();
}

std::string Crowd::program(const TempFolder& folder) {
  // The audit judges it again by SumsGame, which is of this version.
  return sums_program(folder, "version: 3, can: []");
}

Words Crowd::program_flags(const TempFolder& folder) {
  return {"--game-program", program(folder), "--game-judge-timeout-ms",
          std::to_string(kJudgeMilliseconds)};
}

Crowd::Crowd(Words urls, const std::string& admin_token, Size size, std::uint64_t seed)
    : urls_(std::move(urls)) {
  Stocker stocker(urls_[0], admin_token);
  add_members(size.players, stocker.stock_built_in_games(), seed);
  if (size.players_of_program > 0) add_members(size.players_of_program, stocker.stock_sums(), seed);
  solutions_ = std::move(stocker.solutions);
  add_members(size.racers, {{"birds", v1::MODE_RACE}}, seed);
  for (Member& member : members_) threads_.emplace_back([this, &member] { live(member); });
  try {
    wait_until([&] {
      const std::vector<std::size_t> counts = moves_so_far();
      return troubled_ || std::count(counts.begin(), counts.end() - size.racers, 0) == 0;
    });
  } catch (...) {
    abandoned_ = true;
    throw;
  }
}

void Crowd::add_members(int count, const std::vector<Pastime>& pastimes, std::uint64_t seed) {
  for (std::size_t i = 0; std::cmp_less(i, count); ++i) {
    members_.push_back({"a member of the crowd " + std::to_string(members_.size()),
                        pastimes[i % pastimes.size()], levels::Random(seed).fork(members_.size())});
  }
}

Crowd::~Crowd() {
  abandoned_ = true;
  stop();
}

void Crowd::point_at(Words urls) {
  const std::scoped_lock lock(mutex_);
  urls_ = std::move(urls);
}

void Crowd::wait_for_more(int moves) const {
  wait_until([&, goal = acknowledged_ + moves] { return acknowledged_ >= goal || troubled_; });
}

void Crowd::stop() {
  stopping_ = true;
  threads_.clear();
}

std::vector<std::size_t> Crowd::moves_so_far() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::size_t> counts;
  for (const Member& member : members_) counts.push_back(member.told.size());
  return counts;
}

std::string Crowd::summary() const {
  std::size_t in_playlists = 0;
  std::size_t of_program = 0;
  const std::scoped_lock lock(mutex_);
  for (const Member& member : members_) {
    if (member.pastime.mode == v1::MODE_PLAYLIST) in_playlists += member.told.size();
    if (member.pastime.is_of_program()) of_program += member.told.size();
  }
  return std::to_string(acknowledged_) + " moves (" + std::to_string(in_playlists) +
         " in playlists, " + std::to_string(of_program) + " of a game program), " +
         std::to_string(replayed_) + " of them replayed, and " + std::to_string(races_.size()) +
         " races";
}

void Crowd::report(std::string problem) {
  const std::scoped_lock lock(mutex_);
  problems_.push_back(std::move(problem));
  troubled_ = true;
}

template <typename Response>
Response Crowd::call(Member& member, const std::string& method,
                     const google::protobuf::MessageLite& request) {
  for (; !abandoned_; std::this_thread::sleep_for(5ms)) {
    std::unique_lock lock(mutex_);
    const Words urls = urls_;
    lock.unlock();
    std::erase_if(member.channels,
                  [&](const auto& own) { return std::ranges::count(urls, own.first) == 0; });
    const std::string& url = urls[member.calls++ % urls.size()];
    if (!member.channels.contains(url))
      member.channels.try_emplace(url, ok(open_transport(url)), Options{.max_attempts = 1});
    auto reply = member.channels.at(url).call<Response>(method, request, member.token);
    if (reply || (reply.error().code != v1::CODE_UNAVAILABLE &&
                  reply.error().code != v1::CODE_DEADLINE_EXCEEDED))
      return ok(std::move(reply));
  }
  throw Abandoned();
}

void Crowd::live(Member& member) try {
  v1::SignInRequest sign_in;
  sign_in.set_device_secret(member.secret);
  member.token = call<v1::SignInResponse>(member, "PlayerService/SignIn", sign_in).token();
  while (member.pastime.mode == v1::MODE_RACE && !stopping_) race(member);
  if (member.pastime.mode == v1::MODE_RACE) return;
  for (v1::Progress progress = look(member); !stopping_;) progress = play(member, progress);
} catch (const std::exception& error) {
  report(member.secret + ": " + error.what());
} catch (const Abandoned&) {
  return;
}

v1::Progress Crowd::look(Member& member) {
  const auto request = member.pastime.request<v1::GetCurrentLevelRequest>();
  return call<v1::GetCurrentLevelResponse>(member, "PlayService/GetCurrentLevel", request)
      .progress();
}

v1::Move Crowd::next_move(Member& member, const v1::Progress& progress) const {
  if (progress.phase() == v1::PHASE_FINISHED) return parse<v1::Move>(R"({"restart": {}})");
  const bool wins = member.told.empty() || member.random.chance(0.4);
  return wins ? solutions_.at(progress.level().id()) : member.pastime.miss();
}

v1::Progress Crowd::play(Member& member, const v1::Progress& progress) {
  auto request = member.pastime.request<v1::SubmitMoveRequest>();
  request.set_turn(progress.turn());
  *request.mutable_move() = next_move(member, progress);
  const auto reply = call<v1::SubmitMoveResponse>(member, "PlayService/SubmitMove", request);
  const std::scoped_lock lock(mutex_);
  member.told.push_back(record_of(progress.turn(), request.move(), reply.outcome()));
  ++acknowledged_;
  if (reply.replayed()) ++replayed_;
  return reply.progress();
}

void Crowd::race(Member& member) {
  auto search = parse<v1::FindRaceRequest>(R"({"game": "GAME_BIRDS"})");
  v1::SearchState state = v1::SEARCH_STATE_SEARCHING;
  for (; state == v1::SEARCH_STATE_SEARCHING && !stopping_; search.set_existing_only(true)) {
    state = call<v1::FindRaceResponse>(member, "RaceService/FindRace", search).state();
    std::this_thread::sleep_for(50ms);
  }
  for (auto progress = state == v1::SEARCH_STATE_MATCHED ? look(member) : v1::Progress();
       progress.phase() == v1::PHASE_WAITING || progress.phase() == v1::PHASE_PLAYING;) {
    std::this_thread::sleep_for(50ms);
    progress = progress.phase() == v1::PHASE_WAITING ? look(member) : play(member, progress);
  }
  call<v1::LeaveRaceResponse>(member, "RaceService/LeaveRace", v1::LeaveRaceRequest());
}

}  // namespace stonecutter::test
