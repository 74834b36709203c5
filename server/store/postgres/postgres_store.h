#pragma once

#include <memory>
#include <string>

#include "service/ports/store.h"

namespace stonecutter::store {

// The store in a PostgreSQL database that any number of servers may share. If it cannot be opened,
// the exception's text is one line for the operator, without the password.
std::unique_ptr<service::Store> open_postgres_store(const std::string& url);

// The admin token that those servers share. The first to ask makes it `candidate`.
std::string shared_admin_token(const std::string& url, const std::string& candidate);

}  // namespace stonecutter::store
