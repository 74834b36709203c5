#pragma once

#include <utility>

#include "context.h"

// The jobs of calls that send one request and need nothing but its reply.
namespace stonecutter::sdk {

template <typename Response, typename Request>
Job<Response> as_player(const char* method, Request request) {
  return [method, request = std::move(request)](Context& context) {
    return context.call_as_player<Response>(method, request);
  };
}

template <typename Response, typename Request>
Job<Response> as_anyone(const char* method, Request request) {
  return [method, request = std::move(request)](Context& context) {
    return context.authenticator.channel().call<Response>(method, request, {}, context.cutoff);
  };
}

// For a reply that only wraps a message.
template <typename Response, typename T>
Job<T> only(const T& (Response::*field)() const, Job<Response> job) {
  return [field, job = std::move(job)](Context& context) {
    return job(context).map([&](const Response& response) { return (response.*field)(); });
  };
}

template <typename Response>
Job<void> nothing_of(Job<Response> job) {
  return
      [job = std::move(job)](Context& context) { return job(context).map([](const Response&) {}); };
}

}  // namespace stonecutter::sdk
