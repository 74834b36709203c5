#pragma once

#include <string>

namespace stonecutter::test {

// A loopback connection on which a test writes HTTP by hand. A read waits for a minute at most.
class RawHttp {
 public:
  // `from` is any loopback address.
  explicit RawHttp(const std::string& url, const char* from = nullptr);
  ~RawHttp();
  RawHttp(const RawHttp&) = delete;
  RawHttp& operator=(const RawHttp&) = delete;

  RawHttp& send(const std::string& bytes);
  // One reply, head and body. Empty if the server has closed the connection.
  std::string reply();
  // All that is unread, once the server has closed the connection.
  std::string rest();

  [[nodiscard]] int descriptor() const { return socket_; }

 private:
  bool read_more();

  int socket_;
  std::string unread_;
};

// `method` is such as "PlayService/SubmitMove". Each of `headers` ends in CRLF.
std::string post_head(const std::string& method, std::size_t size, const std::string& headers = {});
std::string post(const std::string& method, const std::string& json,
                 const std::string& headers = {});
std::string bearer(const std::string& token);
std::string body_of(const std::string& reply);

bool is_ready(const std::string& url);

}  // namespace stonecutter::test
