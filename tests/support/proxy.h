#pragma once

#include <cstdint>
#include <list>
#include <mutex>
#include <random>
#include <string>
#include <thread>

namespace stonecutter::test {

// A bad network, on a loopback port, in front of a test's own server. It sees only TCP, so it
// serves any protocol.
class Proxy {
 public:
  // A connection that has lost bytes stays silent in that direction, whatever the mode becomes.
  enum class Mode : std::uint8_t {
    kPass,
    kLoseRequests,
    kLoseReplies,
    kRefuse,
    // Cuts a connection in place of passing on about one read in twelve.
    kFlaky
  };

  // The server is at a loopback port too.
  explicit Proxy(const std::string& server_url);
  ~Proxy();

  // With the server's scheme.
  [[nodiscard]] const std::string& url() const { return url_; }

  void set(Mode mode);
  void point_at(const std::string& server_url);
  // Ends the connections that it has now.
  void cut();
  // Ends the next connection whose server sends this, in place of passing it on.
  void cut_at_reply(const std::string& part);
  [[nodiscard]] int reads_lost();
  [[nodiscard]] int round_trips();

 private:
  struct End {
    int socket;
    bool silenced = false;
    bool spoke_last = false;
  };
  struct Link {
    End client;
    End server;
  };

  void run(const std::stop_token& stop);
  void admit();
  // False once the connection is over.
  bool relay(End& from, End& to, Mode losing);

  int listener_;
  std::string url_;
  std::mutex mutex_;
  std::uint16_t server_port_ = 0;
  Mode mode_ = Mode::kPass;
  std::minstd_rand dice_{1};
  std::string fatal_part_;
  int reads_lost_ = 0;
  int round_trips_ = 0;
  std::list<Link> links_;
  std::jthread thread_;
};

}  // namespace stonecutter::test
