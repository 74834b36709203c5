// The commands under `playlist`.
#include <fmt/format.h>

#include "cli/commands/command.h"
#include "cli/support/files.h"
#include "cli/support/remote.h"
#include "stonecutter/v1/level_service.pb.h"
#include "stonecutter/v1/playlist_admin.pb.h"
#include "wire/codec/message_file.h"
#include "wire/game_names.h"

namespace stonecutter::cli {
namespace {

struct FiledPlaylist {
  v1::Playlist playlist;
  std::string place;
};

std::vector<FiledPlaylist> read_playlists(const std::vector<std::string>& paths) {
  std::vector<FiledPlaylist> filed;
  v1::Playlist playlist;
  const auto take = [&](std::string place) {
    filed.push_back({playlist, std::move(place)});
    return true;
  };
  for (const std::string& path : paths) {
    if (auto error = wire::for_each_filed_message({name_of_file(path), read_file(path), "playlist"},
                                                  playlist, take))
      throw std::runtime_error(*error);
  }
  return filed;
}

const char* outcome_of(const v1::CreatePlaylistResponse& reply) {
  return reply.created() ? "created" : "already there";
}
const char* outcome_of(const v1::UpdatePlaylistResponse& reply) {
  return reply.changed() ? "updated" : "already so";
}

// Each playlist is saved or refused by itself, so one that is out of date holds up no other.
template <typename Request, typename Response>
class PlaylistSave final : public Command {
 public:
  explicit PlaylistSave(const std::string& method) : method_("AdminService/" + method) {}

  std::vector<Flag> flags() override {
    return server_.with_flags({required(list_flag(
        "FILE", "", paths_, "One playlist, an array or JSON Lines; - for standard input"))});
  }

  void run() override {
    constexpr std::string_view kRoot = "playlist";
    std::vector<std::string> faults;
    for (const auto& [playlist, place] : read_playlists(paths_)) {
      Request request;
      *request.mutable_playlist() = playlist;
      const auto reply = server_.call<Response>(method_, request);
      if (reply) {
        const v1::Playlist& saved = reply->playlist();
        std::cout << wire::to_json(saved) << '\n';
        std::cerr << saved.game_name() << ' ' << saved.name() << ": " << outcome_of(*reply) << '\n';
        continue;
      }
      const Error& error = reply.error();
      if (!error.field.starts_with(kRoot)) {
        faults.push_back(error.message);
        break;
      }
      const std::size_t path = error.message.find_first_not_of(".: ", kRoot.size());
      faults.push_back(place + ": " + error.message.substr(path));
    }
    if (!faults.empty()) throw std::runtime_error(fmt::to_string(fmt::join(faults, "\n")));
  }

 private:
  std::string method_;
  AdminConnection server_;
  std::vector<std::string> paths_;
};

class PlaylistList final : public Command {
 public:
  std::vector<Flag> flags() override {
    return server_.with_flags({game_name_flag(game_, "Only this game's")});
  }

  void run() override {
    v1::ListPlaylistsRequest request;
    if (!game_.empty()) wire::ask_for_game(request, game_);
    server_.for_each_page<v1::ListPlaylistsResponse>(
        "LevelService/ListPlaylists", request,
        [](const auto& page) { print_lines(page.playlists()); });
  }

 private:
  AdminConnection server_;
  std::string game_;
};

// One method about a playlist that is named, which takes the fields that its request has.
template <typename Request, typename Response>
class PlaylistCall final : public Command {
 public:
  explicit PlaylistCall(const std::string& method) : method_("AdminService/" + method) {}

  std::vector<Flag> flags() override {
    std::vector<Flag> own{
        required(text_flag("NAME", "", *request_.mutable_name(), "The playlist's name")),
        game_name_flag(game_, "Needed only if several games have a playlist of this name")};
    if constexpr (requires { request_.day(); })
      own.push_back(text_flag("--day", "YYYY-MM-DD", *request_.mutable_day(),
                              std::is_same_v<Request, v1::GetPlaylistDropOutRequest>
                                  ? "The period's first day; otherwise the current period"
                                  : "The period's first day; otherwise the next period to open"));
    if constexpr (requires { request_.level_id(); }) {
      own.push_back(required(
          text_flag("LEVEL", "", *request_.mutable_level_id(), "The id of the level to take out")));
      own.push_back(text_flag("--with", "LEVEL", *request_.mutable_new_level_id(),
                              "The id of the level to put in; otherwise a fresh one is made"));
    }
    return server_.with_flags(std::move(own));
  }

  void run() override {
    if (!game_.empty()) wire::ask_for_game(request_, game_);
    while (print(must(server_.call<Response>(method_, request_)))) {
    }
  }

 private:
  // Each returns whether there is another page.
  bool print(const v1::PreviewPlaylistResponse& page) {
    if (request_.page_token().empty()) std::cerr << "the levels of " << page.day() << '\n';
    print_lines(page.levels());
    request_.set_day(page.day());
    request_.set_page_token(page.next_page_token());
    return !page.next_page_token().empty();
  }
  bool print(const v1::GetPlaylistDropOutResponse& reply) {
    print_lines(reply.steps());
    std::cerr << fmt::format("the period of {}: {} began and {} finished, in {}{} run{}\n",
                             reply.day(), reply.players(), reply.finished(),
                             reply.truncated() ? "its latest " : "", reply.runs(),
                             reply.runs() == 1 ? "" : "s");
    return false;
  }
  bool print(const v1::ReplacePlaylistLevelResponse& reply) { return print_one(reply.level()); }
  bool print(const auto& reply) { return print_one(reply.playlist()); }

  static bool print_one(const google::protobuf::Message& message) {
    std::cout << wire::to_json(message) << '\n';
    return false;
  }

  std::string method_;
  AdminConnection server_;
  Request request_;
  std::string game_;
};

}  // namespace

std::unique_ptr<Command> playlist_create() {
  return std::make_unique<PlaylistSave<v1::CreatePlaylistRequest, v1::CreatePlaylistResponse>>(
      "CreatePlaylist");
}
std::unique_ptr<Command> playlist_update() {
  return std::make_unique<PlaylistSave<v1::UpdatePlaylistRequest, v1::UpdatePlaylistResponse>>(
      "UpdatePlaylist");
}
std::unique_ptr<Command> playlist_list() { return std::make_unique<PlaylistList>(); }
std::unique_ptr<Command> playlist_show() {
  return std::make_unique<PlaylistCall<v1::GetPlaylistRequest, v1::GetPlaylistResponse>>(
      "GetPlaylist");
}
std::unique_ptr<Command> playlist_close() {
  return std::make_unique<PlaylistCall<v1::ClosePlaylistRequest, v1::ClosePlaylistResponse>>(
      "ClosePlaylist");
}
std::unique_ptr<Command> playlist_preview() {
  return std::make_unique<PlaylistCall<v1::PreviewPlaylistRequest, v1::PreviewPlaylistResponse>>(
      "PreviewPlaylist");
}
std::unique_ptr<Command> playlist_drop_out() {
  return std::make_unique<
      PlaylistCall<v1::GetPlaylistDropOutRequest, v1::GetPlaylistDropOutResponse>>(
      "GetPlaylistDropOut");
}
std::unique_ptr<Command> playlist_replace() {
  return std::make_unique<
      PlaylistCall<v1::ReplacePlaylistLevelRequest, v1::ReplacePlaylistLevelResponse>>(
      "ReplacePlaylistLevel");
}

}  // namespace stonecutter::cli
