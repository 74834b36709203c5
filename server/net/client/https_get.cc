#include "net/client/https_get.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>
#include <stdexcept>
#include <vector>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <curl/curl.h>

namespace stonecutter::net {
namespace {

constexpr long kLongestFetchSeconds = 5;
constexpr long kMostRedirects = 3;
constexpr std::size_t kLargestFetched = std::size_t{1} << 20;

std::size_t append_to_body(const char* bytes, std::size_t, std::size_t count, std::string* body) {
  if (body->size() + count > kLargestFetched) return 0;
  body->append(bytes, count);
  return count;
}

int is_stop_requested(const std::stop_token* stop, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return stop->stop_requested() ? 1 : 0;
}

// Of the last reply. Repeated ones are joined, as HTTP has it.
std::string reply_header(CURL* curl, const char* name) {
  std::string joined;
  curl_header* found = nullptr;
  for (std::size_t i = 0; curl_easy_header(curl, name, i, CURLH_HEADER, -1, &found) == CURLHE_OK;
       ++i)
    joined.append(i == 0 ? "" : ",").append(found->value);
  return joined;
}

// 0 if it is no number.
std::chrono::seconds seconds_in(std::string_view text) {
  int seconds = 0;
  std::from_chars(text.begin(), text.end(), seconds);
  return std::chrono::seconds(seconds);
}

// By RFC 9111, section 4.2.
std::optional<std::chrono::seconds> freshness_of(CURL* curl) {
  constexpr std::string_view kMaxAge = "max-age=";
  std::string control = boost::to_lower_copy(reply_header(curl, "Cache-Control"));
  std::erase(control, '"');
  std::vector<std::string> directives;
  boost::split(directives, control, boost::is_any_of(", \t"));
  const std::chrono::seconds age = seconds_in(reply_header(curl, "Age"));
  std::optional<std::chrono::seconds> left;
  for (const std::string& directive : directives) {
    if (directive == "no-cache" || directive == "no-store") return std::chrono::seconds(0);
    if (directive.starts_with(kMaxAge)) left = seconds_in(directive.substr(kMaxAge.size())) - age;
  }
  const std::string expires = reply_header(curl, "Expires");
  const std::time_t date = curl_getdate(reply_header(curl, "Date").c_str(), nullptr);
  if (left || expires.empty() || date < 0) return left;
  return std::chrono::seconds(curl_getdate(expires.c_str(), nullptr) - date) - age;
}

}  // namespace

void require_https_url(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  if (!boost::to_lower_copy(url).starts_with("https://") ||
      curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK)
    throw std::invalid_argument("must be a file or an https:// URL");
}

Fetched https_get(const std::string& url, const std::string& ca_file, const std::stop_token& stop) {
  std::array<char, CURL_ERROR_SIZE> error{};  // It must outlive the handle.
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  const auto set = [&](CURLoption option, auto value) {
    if (const CURLcode code = curl_easy_setopt(curl.get(), option, value); code != CURLE_OK)
      throw std::runtime_error(curl_easy_strerror(code));
  };
  Fetched fetched;
  set(CURLOPT_URL, url.c_str());
  set(CURLOPT_PROTOCOLS_STR, "https");  // For redirects too.
  set(CURLOPT_FOLLOWLOCATION, 1L);
  set(CURLOPT_MAXREDIRS, kMostRedirects);
  set(CURLOPT_TIMEOUT, kLongestFetchSeconds);
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_USERAGENT, "stonecutter");
  set(CURLOPT_ERRORBUFFER, error.data());
  set(CURLOPT_WRITEFUNCTION, append_to_body);
  set(CURLOPT_WRITEDATA, &fetched.body);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_XFERINFOFUNCTION, is_stop_requested);
  set(CURLOPT_XFERINFODATA, &stop);
  if (!ca_file.empty()) {
    set(CURLOPT_CAINFO, ca_file.c_str());
    set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
  }
  const CURLcode code = curl_easy_perform(curl.get());
  if (code == CURLE_WRITE_ERROR) throw std::runtime_error("the reply is larger than 1 MiB");
  if (code != CURLE_OK)
    throw std::runtime_error(error[0] != 0 ? error.data() : curl_easy_strerror(code));
  long status = 0;
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &status);
  if (status != 200) throw std::runtime_error("the reply has the status " + std::to_string(status));
  fetched.fresh_for = freshness_of(curl.get());
  return fetched;
}

}  // namespace stonecutter::net
