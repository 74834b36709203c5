#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <string>

#include <google/protobuf/message.h>
#include <tl/expected.hpp>

#include "service/api/authorizer.h"
#include "service/limits.h"
#include "service/support/refusal.h"
#include "service/support/shares.h"
#include "service/support/task.h"

namespace stonecutter::service {

class BulkWork;

enum class Encoding : std::uint8_t { kBinary, kJson };

// Sends one message of a stream, and waits until there is room for the next. If the call is
// interrupted or the server is stopping, it throws a Refusal.
using Send = std::function<Task<>(const google::protobuf::Message&)>;
// The same for a transport, which is given the encoded message and returns whether it went.
using SendBytes = std::function<Task<bool>(std::string)>;

struct Method {
  using Message = google::protobuf::Message;

  const google::protobuf::MethodDescriptor* descriptor;
  const Message* request_prototype;
  Access access;
  std::size_t request_limit;
  std::function<Task<std::unique_ptr<Message>>(const Caller&, const Message&)> handle;
  // Instead of `handle`, for a method that streams its reply.
  std::function<Task<>(const Caller&, const Message&, const Send&)> stream;
  std::string name;      // Such as "PlayService/SubmitMove".
  bool is_bulk = false;  // The whole of it is one slice of bulk work.

  [[nodiscard]] bool has_side_effects() const;
};

struct Call {
  const Method* method = nullptr;
  Credentials credentials;
  Encoding encoding = Encoding::kBinary;
  std::string request;
  bool cut_short = false;  // The transport stopped reading at `request_limit`.
  // These two are for the log and the metrics, and must outlive the call.
  std::string_view protocol;
  std::string_view request_id;
  // Few calls last long enough to be worth watching. Those call this once, on their own thread.
  // From then until the answer, the transport calls `on_gone` on that thread if the client goes.
  Interruption::WatchClient watch_client;
  // Makes a stream's send fail if it is waiting for a slow reader, now or later. Any thread may
  // call it until the answer, perhaps under a lock, so it must neither wait nor call back.
  Interruption::StopWaitingForReader stop_waiting_for_reader;
};

// The encoded reply.
using Answer = tl::expected<std::string, Refusal>;

// As Connect spells it, such as "not_found".
std::string code_name(const Refusal& refusal);

// Counts and logs a request that a transport refused before it became a call.
void report_refused(const Refusal& refusal, std::string_view protocol, std::string_view request_id);

// Every method, with the one way in that both protocols share: admit, decode, handle, encode.
// Add the methods first; after that any thread may call it.
class Api {
 public:
  // By path, such as "/stonecutter.v1.PlayService/SubmitMove".
  using Methods = std::map<std::string, Method, std::less<>>;

  Api(Authorizer& authorizer, const Keyring& keys, BulkWork& bulk);

  // Serves the method that takes `Request`. The handler's owner must outlive the Api.
  template <typename Owner, typename Request, typename Response>
  Method& add(Access access, Owner& owner,
              Task<Response> (Owner::*handler)(const Caller&, const Request&),
              std::size_t request_limit = kRequestLimit) {
    using Message = Method::Message;
    return add({nullptr, &Request::default_instance(), access, request_limit,
                [&owner, handler](const Caller& caller, const Message& request) {
                  return boxed((owner.*handler)(caller, static_cast<const Request&>(request)));
                }});
  }

  // For a method whose reply may be a large page.
  void add_bulk(Access access, auto& owner, auto handler) {
    add(access, owner, handler).is_bulk = true;
  }

  template <typename Owner, typename Request>
  void add(Access access, Owner& owner,
           Task<> (Owner::*handler)(const Caller&, const Request&, const Send&)) {
    add({nullptr, &Request::default_instance(), access, kRequestLimit, nullptr,
         [&owner, handler](const Caller& caller, const Method::Message& request, const Send& send) {
           return (owner.*handler)(caller, static_cast<const Request&>(request), send);
         }});
  }

  // The public keys, as a JWKS.
  [[nodiscard]] std::string key_set() const;

  [[nodiscard]] const Methods& methods() const { return methods_; }

  // How much of a request is worth reading. Only an operator is given more than the usual.
  [[nodiscard]] std::size_t request_limit(const Method& method,
                                          std::string_view authorization) const;

  // Throws a Refusal unless the caller has a full admin token.
  void admit_operator(const Credentials& credentials) {
    authorizer_->admit(Access::kAdmin, credentials);
  }

  // Never throws. A stream's messages go to `send`, and its answer is empty.
  Task<Answer> answer(Call call, SendBytes send = nullptr);

  // Streams end at their next message.
  void stop() { stopping_ = true; }

 private:
  template <typename Response>
  static Task<std::unique_ptr<Method::Message>> boxed(Task<Response> task) {
    co_return std::make_unique<Response>(co_await std::move(task));
  }

  Method& add(Method method);
  Task<std::string> serve(const Call& call, const Caller& caller, const SendBytes& send);

  Task<> send_message(const Caller& caller, const SendBytes& send, std::string bytes);

  Authorizer* authorizer_;
  const Keyring* keys_;
  BulkWork* bulk_;
  Methods methods_;
  Shares calls_{kMostCallsInFlight};
  Shares streams_{kMostStreams};
  std::atomic<bool> stopping_ = false;
};

}  // namespace stonecutter::service
