#pragma once

#include "net/http/message.h"
#include "web/assets.h"

namespace stonecutter::net {

// A file of the page: gzipped if the browser takes that, or a 304 if its copy is still right.
Response asset_response(const web::Asset& asset, const RequestHead& head);

}  // namespace stonecutter::net
