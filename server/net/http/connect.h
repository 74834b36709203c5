#pragma once

#include "net/http/message.h"
#include "net/lifecycle.h"

// Unary calls and server streams of the Connect protocol: https://connectrpc.com/docs/protocol
namespace stonecutter::net {

service::Task<Response> answer_connect(const AnswerCall& answer_call, const service::Method& method,
                                       const RequestHead& head, RequestBody body);

// With the HTTP status that Connect gives the refusal's code, unless `status` names another.
Response error_response(const service::Refusal& refusal, unsigned status = 0);

// The same for a request that will not reach the Api, which is therefore counted and logged here.
Response refuse(const RequestHead& head, const service::Refusal& refusal, unsigned status = 0);

}  // namespace stonecutter::net
