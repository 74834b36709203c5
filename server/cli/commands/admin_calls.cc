// The commands under `player`, `admin-token` and `keys`. Each is one method of AdminService, and
// takes the fields that its request has.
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
    if constexpr (requires { request_.device_id(); })
      own.push_back(required(text_flag("DEVICE", "", *request_.mutable_device_id(),
                                       "The id of one of their devices, from `player show`")));
    if constexpr (requires { request_.text(); })
      own.push_back(
          required(text_flag("TEXT", "", *request_.mutable_text(),
                             "An id, a subject at the identity provider, or the start of a name")));
    if constexpr (requires { request_.name(); })
      own.push_back(required(text_flag("NAME", "", *request_.mutable_name(),
                                       "What the audit log calls the token's holder")));
    if constexpr (requires { request_.role(); })
      own.push_back(required(choice_flag("--role", role_, {"full", "support"}, "What it may do")));
    if constexpr (requires { request_.display_name(); })
      own.push_back(
          required(text_flag("NAME", "", *request_.mutable_display_name(), "The new name")));
    if constexpr (requires { request_.reason(); })
      own.push_back(text_flag("--reason", "TEXT", *request_.mutable_reason(), "For the audit log"));
    return server_.with_flags(std::move(own));
  }

  void run() override {
    if constexpr (requires { request_.role(); })
      request_.set_role(role_ == "full" ? v1::ADMIN_ROLE_FULL : v1::ADMIN_ROLE_SUPPORT);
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
  bool print(const v1::FindPlayersResponse& page) { return print_page(page.players(), page); }
  bool print(const v1::ListAdminTokensResponse& reply) {
    print_lines(reply.admin_tokens());
    return false;
  }
  // Alone, so that the output is a file for --admin-token-file.
  bool print(const v1::CreateAdminTokenResponse& reply) {
    std::cout << reply.token() << '\n';
    return false;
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
  std::string role_;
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
std::unique_ptr<Command> player_find() {
  return calling<v1::FindPlayersRequest, v1::FindPlayersResponse>("FindPlayers");
}
std::unique_ptr<Command> player_show() {
  return calling<v1::GetPlayerSummaryRequest, v1::GetPlayerSummaryResponse>("GetPlayerSummary");
}
std::unique_ptr<Command> player_link_code() {
  return calling<v1::AdminServiceCreateLinkCodeRequest, v1::AdminServiceCreateLinkCodeResponse>(
      "CreateLinkCode");
}
std::unique_ptr<Command> player_unlink() {
  return calling<v1::UnlinkDeviceRequest, v1::UnlinkDeviceResponse>("UnlinkDevice");
}
std::unique_ptr<Command> token_create() {
  return calling<v1::CreateAdminTokenRequest, v1::CreateAdminTokenResponse>("CreateAdminToken");
}
std::unique_ptr<Command> token_list() {
  return calling<v1::ListAdminTokensRequest, v1::ListAdminTokensResponse>("ListAdminTokens");
}
std::unique_ptr<Command> token_revoke() {
  return calling<v1::RevokeAdminTokenRequest, v1::RevokeAdminTokenResponse>("RevokeAdminToken");
}
std::unique_ptr<Command> keys_rotate() {
  return calling<v1::RotateKeysRequest, v1::RotateKeysResponse>("RotateKeys");
}

}  // namespace stonecutter::cli
