#pragma once

#include <optional>
#include <string>

#include "stonecutter/transport.h"

// A client's half of the Connect protocol: https://connectrpc.com/docs/protocol
namespace stonecutter::sdk {

std::string enveloped(std::string_view message);

// Takes the whole messages off the front of `unread`. Gives the stream's result once it has ended.
std::optional<Result<void>> take_messages(std::string& unread, const OnMessage& on_message);

}  // namespace stonecutter::sdk
