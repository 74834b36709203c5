#include "proof/crowd.h"

#include "stonecutter/v1/race_service.pb.h"
#include "support/waiting.h"

namespace stonecutter::test {

using namespace std::chrono_literals;

constexpr int kLevelsOfEachGame = 12;

std::string record_of(int turn, const v1::Move& move, const v1::Outcome& outcome) {
  return std::to_string(turn) + " " + move.SerializeAsString() + outcome.SerializeAsString();
}

Crowd::Crowd(Words urls, const std::string& admin_token, Size size, std::uint64_t seed)
    : urls_(std::move(urls)) {
  Channel admin(ok(open_transport(urls_[0])), {.deadline = 5min, .attempt_timeout = 5min});
  v1::ImportLevelsRequest import;
  for (int i = 0; i < 2 * kLevelsOfEachGame; ++i)
    *import.add_levels() = easy_level(i % 2 == 0 ? v1::GAME_BIRDS : v1::GAME_SHAPES, i);
  ok(admin.call<v1::ImportLevelsResponse>("AdminService/ImportLevels", import, admin_token));
  v1::RateLevelsRequest rate;
  *rate.mutable_levels() = import.levels();
  const auto rated =
      ok(admin.call<v1::RateLevelsResponse>("AdminService/RateLevels", rate, admin_token));
  for (const v1::Level& level : rated.levels()) solutions_[level.id()] = level.solution();

  for (int i = 0; i < size.players + size.racers; ++i) {
    const bool races = i >= size.players;
    members_.push_back({"a member of the crowd " + std::to_string(i),
                        races || i % 2 == 0 ? v1::GAME_BIRDS : v1::GAME_SHAPES,
                        races ? v1::MODE_RACE : v1::MODE_ENDLESS,
                        levels::Random(seed).fork(members_.size())});
  }
  for (Member& member : members_) threads_.emplace_back([this, &member] { live(member); });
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
  return std::to_string(acknowledged_) + " moves, " + std::to_string(replayed_) +
         " of them replayed, and " + std::to_string(races_.size()) + " races";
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
  while (member.mode == v1::MODE_RACE && !stopping_) race(member);
  if (member.mode == v1::MODE_RACE) return;
  for (v1::Progress progress = look(member); !stopping_;) progress = play(member, progress);
} catch (const std::exception& error) {
  report(member.secret + ": " + error.what());
} catch (const Abandoned&) {
  return;
}

v1::Progress Crowd::look(Member& member) {
  v1::GetCurrentLevelRequest request;
  request.set_game(member.game);
  request.set_mode(member.mode);
  return call<v1::GetCurrentLevelResponse>(member, "PlayService/GetCurrentLevel", request)
      .progress();
}

v1::Progress Crowd::play(Member& member, const v1::Progress& progress) {
  v1::SubmitMoveRequest request;
  request.set_game(member.game);
  request.set_mode(member.mode);
  request.set_turn(progress.turn());
  *request.mutable_move() =
      member.random.chance(0.4) ? solutions_.at(progress.level().id()) : miss(member.game);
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
