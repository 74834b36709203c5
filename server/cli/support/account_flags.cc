#include "cli/support/account_flags.h"

#include <cstdlib>

#include <fmt/core.h>

#include "cli/serve/key_sources.h"
#include "cli/support/files.h"
#include "service/players/blocked_names.h"

namespace stonecutter::cli {
namespace {

// An empty issuer or audience would match a token that has none.
Flag texts_flag(std::string name, std::vector<std::string>& target, std::string help) {
  Flag flag = list_flag(std::move(name), "TEXT", target, std::move(help));
  flag.set = [&target](const std::string& text) {
    if (text.empty()) throw UsageError("must not be empty");
    target.push_back(text);
  };
  return flag;
}

Flag claims_flag(std::string name, std::vector<service::ClaimValue>& target, std::string help) {
  const auto add = [&target](const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos)
      throw UsageError("must be CLAIM=VALUE, such as firebase.sign_in_provider=anonymous");
    target.push_back({text.substr(0, equals), text.substr(equals + 1)});
  };
  return {std::move(name), std::move(help), "CLAIM=VALUE", {}, add, Flag::Takes::kMany};
}

}  // namespace

std::vector<Flag> AccountFlags::flags(service::Options& options) {
  return {
      text_flag("--identity-jwks", "PATH|URL", jwks_,
                "The public keys of an identity provider to trust; read again as they change"),
      text_flag("--identity-ca-file", "PATH", ca_file_,
                "The authorities to trust for that URL, as PEM, instead of the system's"),
      text_flag("--identity-issuer", "TEXT", provider_.issuer,
                "The iss of its tokens. Accounts are keyed by it, so never change it"),
      texts_flag("--identity-issuer-alias", provider_.issuer_aliases,
                 "Another iss that means the same provider"),
      texts_flag("--identity-audience", provider_.audiences, "An aud that its tokens may have"),
      claims_flag("--identity-require-claim", provider_.required,
                  "A value that a token's claim must have; of several for one claim, any"),
      claims_flag("--identity-forbid-claim", provider_.forbidden,
                  "A value that a token's claim must not have"),
      on_off_flag("--require-identity", options.require_identity,
                  "Only its players may play the daily challenge and races"),
      number_flag("--keep-bans", options.keep_bans_days, 0, 36'500,
                  "Days for which a ban follows an identity whose player has been deleted"),
      text_flag("--blocked-names", "PATH", blocked_names_,
                "Words that no player may have in their name, one a line"),
  };
}

void AccountFlags::apply_to(service::Options& options) const {
  if (!blocked_names_.empty()) {
    auto list = service::BlockedNames::parse(read_text_file(blocked_names_));
    if (!list)
      throw UsageError(
          fmt::format("{}:{}: {}", blocked_names_, list.error().number, list.error().why));
    options.is_blocked_name = std::bind_front(
        &service::BlockedNames::blocks, std::make_shared<service::BlockedNames>(std::move(*list)));
  }
  const bool wants_provider = options.require_identity || !jwks_.empty() || !ca_file_.empty() ||
                              !provider_.issuer.empty() || !provider_.issuer_aliases.empty() ||
                              !provider_.audiences.empty() || !provider_.required.empty() ||
                              !provider_.forbidden.empty();
  if (!wants_provider) return;
  if (jwks_.empty() || provider_.issuer.empty() || provider_.audiences.empty()) {
    throw UsageError(
        "an identity provider needs all of --identity-jwks, --identity-issuer and "
        "--identity-audience");
  }
  options.identity_provider.emplace(provider_).keys = key_source();
}

service::KeySource AccountFlags::key_source() const {
  if (jwks_.find("://") == std::string::npos) return keys_in_file(jwks_);
  if (!ca_file_.empty()) read_file(ca_file_);
  // OpenSSL's own setting, which libcurl passes over.
  const char* usual =
      std::getenv("SSL_CERT_FILE");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  try {
    return keys_at_url(jwks_, ca_file_.empty() && usual != nullptr ? usual : ca_file_);
  } catch (const std::invalid_argument& error) {
    throw UsageError(std::string("--identity-jwks ") + error.what());
  }
}

}  // namespace stonecutter::cli
