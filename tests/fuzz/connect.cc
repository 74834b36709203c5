// An input is a verb, a query, a content type and an X-Forwarded-For, a line each, and then a body.
#include "net/http/connect.h"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <nlohmann/json.hpp>

#include "evidence/encoding.h"
#include "fuzz/targets.h"
#include "net/client_address.h"
#include "service/api/bulk_work.h"
#include "service/views/admin_tokens.h"
#include "service/views/keyring.h"
#include "service/views/restrictions.h"
#include "stonecutter/v1/leaderboard_service.pb.h"

namespace stonecutter::fuzz {
namespace {

using service::Task;

struct StayingClient final : net::HttpClient {
  std::string address() override { return from; }
  void watch(std::function<void()>) override {}
  void stop_waiting_for_reader() override {}
  void end_call() override {}

  std::string from;
};

// The real way in, with one unary method and one stream that only echo.
class Echo {
 public:
  Echo() {
    api_.add(service::Access::kAnyone, *this, &Echo::unary);
    api_.add(service::Access::kAnyone, *this, &Echo::stream);
  }

  Task<bool> answer(std::string_view input) {
    const auto line = [&] {
      const std::string_view text = input.substr(0, input.find('\n'));
      input.remove_prefix(std::min(input.size(), text.size() + 1));
      return text;
    };
    net::RequestHead head{.verb = line(), .query = line(), .content_type = line()};
    const std::string address = addresses_.of(boost::asio::ip::address_v4::loopback(), line());
    must_hold(!net::address_in(address).is_unspecified() || address == "::" ||
              address == "0.0.0.0");
    StayingClient client;
    client.from = address;
    head.client = &client;
    bool accepted = false;
    for (const auto& [path, method] : api_.methods()) {
      const net::Response response =
          co_await net::answer_connect(answer_call_, method, head, {std::string(input)});
      accepted = co_await check(response) || accepted;
    }
    co_return accepted;
  }

 private:
  Task<v1::ListEntriesResponse> unary(const service::Caller&,
                                      const v1::ListEntriesRequest& request) {
    v1::ListEntriesResponse response;
    response.set_next_page_token(request.board());
    co_return response;
  }

  Task<> stream(const service::Caller&, const v1::ExportBoardRequest& request,
                const service::Send& send) {
    co_await send(request);
  }

  static Task<bool> keep(Inputs& frames, std::string frame) {
    frames.push_back(std::move(frame));
    co_return true;
  }

  static Task<bool> check(const net::Response& response) {
    if (!response.stream) {
      must_hold(response.status != 500);
      if (response.content_type == "application/json")
        must_hold(nlohmann::json::accept(response.body));
      co_return response.status == 200;
    }
    Inputs frames;
    co_await response.stream(std::bind_front(keep, std::ref(frames)));
    for (const std::string& frame : frames) {
      const std::int64_t flags = &frame == &frames.back() ? 2 : 0;
      must_hold(evidence::word_at(std::string(3, '\0') + frame, 0) ==
                (flags << 32) + std::ssize(frame) - 5);
    }
    co_return !nlohmann::json::parse(frames.back().substr(5))
        .get<nlohmann::json::object_t>()
        .contains("error");
  }

  net::ClientAddresses addresses_{{"127.0.0.0/8", "fd00::/8"}};
  service::SystemClock clock_;
  service::Keyring keys_;
  service::Restrictions restrictions_;
  service::AdminTokens admin_tokens_;
  service::Authorizer authorizer_{keys_, restrictions_, admin_tokens_, clock_, {}};
  service::BulkWork bulk_;
  service::Api api_{authorizer_, keys_, bulk_};
  net::AnswerCall answer_call_ = std::bind_front(&service::Api::answer, &api_);
};

bool answer_connect(std::string_view input) {
  static Echo echo;
  static boost::asio::io_context loop;
  bool accepted = false;
  boost::asio::co_spawn(loop, echo.answer(input),
                        [&](const std::exception_ptr& failure, bool result) {
                          if (failure) std::rethrow_exception(failure);
                          accepted = result;
                        });
  loop.restart();
  loop.run();
  return accepted;
}

Inputs connect_seeds() {
  using namespace std::string_literals;
  return {"POST\n\napplication/json; charset=utf-8\n192.0.2.1:80, 127.0.0.2\n{\"board\": \"a\"}",
          "POST\n\napplication/proto\n[2001:db8::1]:80,fd00::1\n\x0a\x01z",
          "GET\nconnect=v1&encoding=json&message=%7B%22board%22:+%22a%22%7d\n\n\n",
          "GET\nmessage=CgF6&base64=1&encoding=proto&compression=identity\n\n\n",
          "HEAD\nencoding=json&message=%7B%7D\n\n\n",
          "POST\n\napplication/connect+json\n\n\0\0\0\0\x0d{\"board\":\"a\"}"s,
          "POST\n\napplication/connect+proto\n\n\0\0\0\0\x03\x0a\x01z"s};
}

}  // namespace

Target connect_framing() { return {answer_connect, connect_seeds}; }

}  // namespace stonecutter::fuzz
