// The commands under `player` and `keys`. Each is one method of AdminService, and takes the fields
// that its request has.
#include <span>

#include "cli/commands/command.h"
#include "cli/support/remote.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::cli {
namespace {

template <typename Request, typename Response>
class AdminCall final : public Command {
 public:
  explicit AdminCall(const std::string& method) : method_("AdminService/" + method) {}

  std::vector<Flag> flags() override {
    std::vector<Flag> own;
    if constexpr (requires { request_.run_id(); })
      own.push_back(required(text_flag("RUN", "", *request_.mutable_run_id(), "The run's id")));
    if constexpr (requires { request_.player_id(); })
      own.push_back(
          required(text_flag("PLAYER", "", *request_.mutable_player_id(), "The player's id")));
    if constexpr (requires { request_.display_name(); })
      own.push_back(
          required(text_flag("NAME", "", *request_.mutable_display_name(), "The new name")));
    if constexpr (requires { request_.reason(); })
      own.push_back(text_flag("--reason", "TEXT", *request_.mutable_reason(), "For the audit log"));
    return server_.with_flags(std::move(own));
  }

  void run() override {
    while (print(must(server_.call<Response>(method_, request_)))) {
    }
  }

 private:
  // Each returns whether there is another page.
  bool print(const v1::ListFlaggedRunsResponse& page) { return print_page(page.runs(), page); }
  bool print(const v1::ListAuditEventsResponse& page) { return print_page(page.events(), page); }
  bool print(const v1::AdminServiceExportPlayerResponse& reply) {
    return print_page(std::span(&reply.page(), 1), reply.page());
  }
  bool print(const google::protobuf::Message& reply) {
    if (reply.ByteSizeLong() > 0) std::cout << wire::to_json(reply) << '\n';
    return false;
  }

  bool print_page(const auto& items, const auto& page) {
    print_lines(items);
    request_.set_page_token(page.next_page_token());
    return !page.next_page_token().empty();
  }

  std::string method_;
  AdminConnection server_;
  Request request_;
};

template <typename Request, typename Response>
std::unique_ptr<Command> calling(const std::string& method) {
  return std::make_unique<AdminCall<Request, Response>>(method);
}

}  // namespace

std::unique_ptr<Command> player_flagged() {
  return calling<v1::ListFlaggedRunsRequest, v1::ListFlaggedRunsResponse>("ListFlaggedRuns");
}
std::unique_ptr<Command> player_void() {
  return calling<v1::VoidRunRequest, v1::VoidRunResponse>("VoidRun");
}
std::unique_ptr<Command> player_restore() {
  return calling<v1::RestoreRunRequest, v1::RestoreRunResponse>("RestoreRun");
}
std::unique_ptr<Command> player_ban() {
  return calling<v1::BanPlayerRequest, v1::BanPlayerResponse>("BanPlayer");
}
std::unique_ptr<Command> player_unban() {
  return calling<v1::UnbanPlayerRequest, v1::UnbanPlayerResponse>("UnbanPlayer");
}
std::unique_ptr<Command> player_rename() {
  return calling<v1::RenamePlayerRequest, v1::RenamePlayerResponse>("RenamePlayer");
}
std::unique_ptr<Command> player_export() {
  return calling<v1::AdminServiceExportPlayerRequest, v1::AdminServiceExportPlayerResponse>(
      "ExportPlayer");
}
std::unique_ptr<Command> player_delete() {
  return calling<v1::AdminServiceDeletePlayerRequest, v1::AdminServiceDeletePlayerResponse>(
      "DeletePlayer");
}
std::unique_ptr<Command> player_audit() {
  return calling<v1::ListAuditEventsRequest, v1::ListAuditEventsResponse>("ListAuditEvents");
}
std::unique_ptr<Command> keys_rotate() {
  return calling<v1::RotateKeysRequest, v1::RotateKeysResponse>("RotateKeys");
}

}  // namespace stonecutter::cli
