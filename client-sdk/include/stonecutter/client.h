#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "stonecutter/channel.h"
#include "stonecutter/player_api.h"

namespace stonecutter {

// A secret for `sign_in`. Make one for each installation and keep it: it is the account.
std::string new_device_secret();

// One player's connection to a server. Calls retry by themselves until their deadline, and renew an
// expired token. Any thread may make calls; one thread polls, and destroys it.
class Client : public PlayerApi<Form::kBlocking> {
 public:
  // See open_transport for the forms of `url`. Nothing is sent yet.
  static Result<Client> connect(std::string_view url, Options options = {});
  explicit Client(std::unique_ptr<Transport> transport, Options options = {});

  Client(Client&& other) noexcept = default;
  Client& operator=(Client&& other) noexcept;
  // Cancels every call of async(), and waits for its own threads. A callback may destroy it, but
  // no blocking call may be under way.
  ~Client();

  // The same calls without blocking. They reach the server in the order of their `then`s; only a
  // watch, a search and an export, once begun, let later calls pass.
  [[nodiscard]] PlayerApi<Form::kAsync> async() { return PlayerApi<Form::kAsync>(core_); }

  // Runs the callbacks that are due, on this thread, and returns how many. It never waits.
  std::size_t poll();

  // Cancels every call made so far. One that blocks another thread returns CODE_CANCELED.
  void cancel_all();

  // From now on each move is kept in this file until the server has judged it, to be delivered by a
  // later call or a later launch. The file is made if need be, and serves one client at a time.
  // Until a sign-in is asked for, moves are kept for the player that the file's client last was.
  Result<void> open_outbox(const std::string& path);

  // Whom a blocking call is for now, offline too if the outbox knows. Otherwise it is empty.
  [[nodiscard]] std::string player_id() const;
};

}  // namespace stonecutter
