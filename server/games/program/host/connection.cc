#include "games/program/host/connection.h"

#include <algorithm>
#include <csignal>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "wire/text_file.h"

namespace stonecutter::program {
namespace {

using Cause = Breakdown::Cause;
using Block = std::array<char, std::size_t{64} << 10>;  // All that a pipe holds.

constexpr int kRefusalCode = 1;
// Room for the largest picture with every byte escaped.
constexpr std::size_t kLongestReply = std::size_t{2} << 20;
constexpr std::size_t kLongestQuote = 400;

// Null if it is absent.
const nlohmann::json& part_of(const nlohmann::json& object, const char* name) {
  static const nlohmann::json absent;
  const auto found = object.find(name);
  return found != object.end() ? *found : absent;
}

std::optional<Breakdown> take_line(std::string_view line, const Connection::OnReply& on_reply) {
  const auto message = nlohmann::json::parse(line, nullptr, false);
  const nlohmann::json& id = part_of(message, "id");
  const nlohmann::json& error = part_of(message, "error");
  const nlohmann::json& words = part_of(error, "message");
  std::optional<std::string> refusal;
  if (!error.is_null()) refusal = words.is_string() ? words.get<std::string>() : "";
  if (refusal && part_of(error, "code") != kRefusalCode) {
    return Breakdown{
        Cause::kError,
        "it replied with an error whose code is not 1: " + wire::excerpt(*refusal, kLongestQuote),
        {},
        id.is_number_integer() ? id.get<std::int64_t>() : 0};
  }
  if (!id.is_number_integer()) {
    return Breakdown{Cause::kBadOutput, fmt::format("it printed a line that {}: {}",
                                                    message.is_discarded() ? "is not JSON in UTF-8"
                                                                           : "has no request's id",
                                                    wire::excerpt(line))};
  }
  return on_reply(id.get<std::int64_t>(), {part_of(message, "result"), std::move(refusal)});
}

}  // namespace

void Connection::add_request(std::int64_t id, std::string_view method, std::string_view params) {
  unsent_.append(R"({"jsonrpc":"2.0","id":)").append(std::to_string(id));
  unsent_.append(R"(,"method":")").append(method).append(R"(","params":)");
  unsent_.append(params).append("}\n");
}

void Connection::flush() {
  if (unsent_.empty()) return;
  const ssize_t written = write(child_.input.number(), unsent_.data(), unsent_.size());
  if (written >= 0) {
    unsent_.erase(0, static_cast<std::size_t>(written));
  } else if (errno != EAGAIN && errno != EINTR) {
    // It has stopped reading. Its output or its silence will say more.
    unsent_.clear();
  }
}

std::array<pollfd, Connection::kDescriptors> Connection::descriptors(Instant now) const {
  return {pollfd{unsent_.empty() ? -1 : child_.input.number(), POLLOUT},
          pollfd{child_.output.number(), POLLIN},
          pollfd{now < standard_error_.readable_from() ? -1 : child_.errors.number(), POLLIN}};
}

std::optional<Breakdown> Connection::exchange(std::span<const pollfd, kDescriptors> polled,
                                              Instant now, const OnReply& on_reply) {
  if (polled[0].revents != 0) flush();
  if (polled[2].revents != 0) read_errors(now);
  return polled[1].revents != 0 ? read_output(now, on_reply) : std::nullopt;
}

std::optional<Breakdown> Connection::read_output(Instant now, const OnReply& on_reply) {
  Block block;
  const ssize_t size = read(child_.output.number(), block.data(), block.size());
  if (size < 0) return std::nullopt;
  if (size == 0) {
    std::string detail = "it " + child_.end();
    read_errors(now);
    if (const std::string words = standard_error_.last_words(); !words.empty())
      detail += ", after writing: " + wire::excerpt(words, kLongestQuote);
    return Breakdown{Cause::kCrash, std::move(detail)};
  }

  std::string_view rest(block.data(), static_cast<std::size_t>(size));
  bytes_since_reply_ += rest.size();
  for (std::size_t end = 0; (end = rest.find('\n')) != std::string_view::npos;) {
    unfinished_line_ += rest.substr(0, end);
    rest.remove_prefix(end + 1);
    if (unfinished_line_.find_first_not_of(" \t\r") != std::string::npos) {
      if (auto breakdown = take_line(unfinished_line_, on_reply)) return breakdown;
      bytes_since_reply_ = rest.size();
      standard_error_.forget();
    }
    unfinished_line_.clear();
  }
  unfinished_line_ += rest;
  if (bytes_since_reply_ <= kLongestReply) return std::nullopt;
  return Breakdown{Cause::kBadOutput, "it printed more than 2 MiB without ending a reply"};
}

void Connection::read_errors(Instant now) {
  Block block;
  const ssize_t size = read(child_.errors.number(), block.data(), block.size());
  if (size == 0) child_.errors = Descriptor();
  if (size > 0) standard_error_.add({block.data(), static_cast<std::size_t>(size)}, now);
}

void block_signals() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, nullptr);
}

void poll_until(std::span<pollfd> descriptors, Instant time) {
  using std::chrono::milliseconds;
  const auto left = std::chrono::ceil<milliseconds>(time - Instant::clock::now());
  poll(descriptors.data(), descriptors.size(),
       static_cast<int>(std::clamp(left, milliseconds(0), milliseconds(3'600'000)).count()));
}

}  // namespace stonecutter::program
