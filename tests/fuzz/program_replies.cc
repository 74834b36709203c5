// An input is all that a game program prints. Each line must be read as it would be alone, wherever
// the pipe cuts it, and no result may pass that breaks a limit of docs/game-protocol.md.
#include <algorithm>
#include <climits>
#include <csignal>

#include <nlohmann/json.hpp>

#include "fuzz/complaints.h"
#include "fuzz/targets.h"
#include "games/program/host/connection.h"
#include "games/program/protocol.h"
#include "wire/game_names.h"

namespace stonecutter::fuzz {
namespace {

using Json = nlohmann::json;
using program::Breakdown;
using program::Connection;

// A real process, which prints whatever it is handed.
class Printer {
 public:
  Printer() {
    sigset_t usual;
    pthread_sigmask(SIG_SETMASK, nullptr, &usual);
    program::block_signals();
    connection_ = std::make_unique<Connection>(program::Launch{"/bin/cat"});
    // libFuzzer's timeout is a signal.
    pthread_sigmask(SIG_SETMASK, &usual, nullptr);
    // It is never sent, but while it waits the process's input is among the descriptors.
    connection_->add_request(0, "describe", program::kDescribeParams);
  }

  // Up to PIPE_BUF bytes, which therefore arrive in one read.
  std::optional<Breakdown> print(std::string_view bytes, const Connection::OnReply& on_reply) {
    const auto now = program::Instant::clock::now();
    auto ends = connection_->descriptors(now);
    must_hold(write(ends[0].fd, bytes.data(), bytes.size()) == std::ssize(bytes));
    while (ends[1].revents == 0) poll(&ends[1], 1, -1);
    return connection_->exchange(ends, now, on_reply);
  }

 private:
  std::unique_ptr<Connection> connection_;
};

bool is_between(std::int64_t number, std::int64_t lowest, std::int64_t highest) {
  return lowest <= number && number <= highest;
}

void check_text(const std::string& text, const Json& given, std::size_t longest) {
  must_hold(given == text && text.size() <= longest && is_utf8(text));
}

// A level or a solution goes back to the program in later requests.
void check_level_or_try(const std::string& text, const Json& given) {
  check_text(text, given, 16 << 10);
  const std::string params = program::level_params(text, &text);
  must_hold(std::ranges::all_of(params, [](char byte) { return is_between(byte, ' ', '~'); }));
  must_hold(Json::parse(params) == Json{{"level", text}, {"try", text}});
}

void check_description(const Json& result) {
  const program::Description game = program::read_description(result);
  must_hold(!wire::check_game_name(game.name) && result.at("name") == game.name);
  must_hold(game.version >= 1 && game.title.size() <= 200 && is_utf8(game.title));
  must_hold(result.value("needs", Json()).empty());
}

void check_validated(const Json& result) {
  const std::string level = program::read_level(result);
  check_level_or_try(level, result.at("level"));
}

void check_judgment(const Json& result) {
  const program::Judgment judgment = program::read_judgment(result);
  must_hold(result.at("won") == judgment.won && judgment.problem.empty());
  must_hold(is_between(judgment.percent, 1, 100) && is_between(judgment.milliseconds, 1, 300'000));
  if (!judgment.detail.empty()) check_text(judgment.detail, result.at("detail"), 4 << 10);
}

void check_generated(const Json& result) {
  const auto made = program::read_generated(result);
  must_hold(made.has_value() != result.is_null());
  if (!made) return;
  check_level_or_try(made->level, result.at("level"));
  check_level_or_try(made->solution, result.at("solution"));
  must_hold(is_between(made->difficulty, 0, 1'000));
}

void check_solved(const Json& result) {
  const auto solved = program::read_solved(result);
  must_hold(solved.has_value() != result.is_null());
  if (!solved) return;
  check_level_or_try(solved->solution, result.at("solution"));
  must_hold(is_between(solved->difficulty.value_or(0), 0, 1'000));
}

void check_picture(const Json& result) {
  const std::string svg = program::read_picture(result);
  check_text(svg, result.at("svg"), 256 << 10);
}

// Returns whether it would answer a request of some method.
bool check_reply(const Json& line, std::int64_t id, const program::Reply& reply) {
  must_hold(line.at("id").get<std::int64_t>() == id);
  must_hold(line.value("result", Json()) == reply.result);
  must_hold(line.value("error", Json()).is_null() != reply.refusal.has_value());
  if (reply.refusal) {
    const std::string shown = program::refusal_text(*reply.refusal);
    must_hold(line.at("error").at("code") == 1);
    must_hold(is_between(std::ssize(shown), 1, 500 + 3) && is_utf8(shown));
    return true;
  }
  bool answers = false;
  for (const auto check : {check_description, check_validated, check_judgment, check_generated,
                           check_solved, check_picture}) {
    try {
      check(reply.result);
      answers = true;
    } catch (const program::BadResult& bad) {
      check_complaint(bad.what());
    }
  }
  return answers;
}

// Those that have ended, and are not blank.
std::vector<std::string_view> whole_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    if (text.find_first_not_of(" \t\r") < end) lines.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  return lines;
}

bool read_replies(std::string_view input) {
  const auto lines = whole_lines(input);
  std::size_t replies = 0;
  bool all_answer = true;
  const Connection::OnReply on_reply = [&](std::int64_t id, const program::Reply& reply) {
    all_answer = check_reply(Json::parse(lines.at(replies++)), id, reply) && all_answer;
    return std::nullopt;
  };
  Printer printer;
  const std::size_t piece = std::min<std::size_t>(1 + (input.size() / 3), PIPE_BUF);
  for (std::size_t at = 0; at < input.size(); at += piece) {
    const auto breakdown = printer.print(input.substr(at, piece), on_reply);
    if (!breakdown) continue;
    check_complaint(breakdown->detail);
    const Json line = Json::parse(lines.at(replies), nullptr, false);
    must_hold(!line.contains("id") || !line.at("id").is_number_integer() ||
              !line.value("error", Json()).is_null());
    return false;
  }
  must_hold(replies == lines.size());
  return replies > 0 && all_answer;
}

Inputs reply_seeds() {
  const auto result = [](const std::string& json) {
    return R"({"jsonrpc": "2.0", "id": 7, "result": )" + json + "}\n";
  };
  const auto refusal = [](const std::string& message) {
    return R"({"id": 8, "error": {"code": 1, "message": ")" + message + "\"}}\n";
  };
  return {result(R"({"name": "sums-2", "version": 3, "title": "S\u00fcms", "needs": [],)"
                 R"( "can": ["generate", "solve", "draw"]})"),
          result(R"({"level": "3 1\n4 2 \ud83d\ude00 é"})"),
          result(R"({"won": true, "percent": 99.5, "detail": "0 left", "milliseconds": 3e5})"),
          result(R"({"level": "12", "solution": "9 3", "difficulty": 1000})"),
          result(R"({"solution": "9 3", "difficulty": null})") + "\r\n \t\n" + result("null"),
          result(R"({"svg": "<svg xmlns=\"http://www.w3.org/2000/svg\"/>"})"),
          refusal("must be numbers from 1 to 9") + "{\"id\":9,\"result\":{\"won\":false}}\r\n{\"id",
          refusal(std::string(498, 'x') + "😀, where it is cut"),
          result(R"({"won": false, "detail": ")" + std::string(4 << 10, 'x') + "\"}")};
}

}  // namespace

Target program_replies() { return {read_replies, reply_seeds}; }

}  // namespace stonecutter::fuzz
