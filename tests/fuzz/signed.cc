// What the server signs: nothing but what it signed may be accepted.
#include <algorithm>
#include <sstream>

#include "evidence/verify/export_check.h"
#include "fuzz/targets.h"
#include "games/built_in.h"
#include "service/api/tokens.h"
#include "service/views/keyring.h"
#include "support/sums_game.h"
#include "support/temp_folder.h"

namespace stonecutter::fuzz {
namespace {

std::string sample(const std::string& name) {
  return test::contents_of("tests/fuzz/samples/" + name);
}

std::string of_format_2(const std::string& name) {
  return test::contents_of("tests/formats/2/" + name);
}

const evidence::KeySet& sample_keys() {
  static const auto keys = evidence::KeySet::parse(sample("keys.json")).value();
  return keys;
}

const evidence::KeySet& keys_of_format_2() {
  static const auto keys = evidence::KeySet::parse(of_format_2("keys.json")).value();
  return keys;
}

std::string sample_receipt() {
  const std::string line = sample("receipt.txt");
  return line.substr(0, line.find('\n'));
}

const service::Keyring& token_keys() {
  static const service::Keyring keys({std::string(32, 'k')});
  return keys;
}

Inputs token_seeds() {
  return {service::sign_token({1, 2, 3, true, {}}, token_keys()), sample_receipt(),
          sample("keys.json")};
}

bool read_tokens(std::string_view input) {
  static const Inputs genuine = token_seeds();
  const bool token = service::read_token(input, token_keys()).has_value();
  must_hold(token == (input == genuine[0]));
  // Padding after the signature changes nothing that was signed.
  const bool receipt = evidence::read_receipt(input, sample_keys()).has_value();
  must_hold(!receipt || input.substr(0, input.find('=')) == genuine[1]);
  return token || receipt || evidence::KeySet::parse(input).has_value();
}

Inputs export_seeds() {
  return {sample("birds-board.jsonl"), sample("shapes-board.jsonl"), of_format_2("playlist.jsonl"),
          of_format_2("studio.jsonl"), of_format_2("studio-playlist.jsonl")};
}

// Line ends may be changed in transit, and the signature cannot cover its own line.
std::string signed_part(std::string_view file) {
  std::string text(file.substr(0, file.rfind("\"signature\"")));
  text.erase(text.find_last_of('{')).erase(0, text.find('{'));
  std::erase_if(text, [](char byte) { return byte == '\r' || byte == '\n'; });
  return text;
}

bool check_export(std::string_view input) {
  static const Inputs genuine = export_seeds();
  static const auto receipt = evidence::read_receipt(sample_receipt(), sample_keys()).value();
  const auto in_turn = [](std::size_t count, const auto& work) {
    for (std::size_t i = 0; i < count; ++i) work(i);
  };
  static const test::SumsGame sums;
  auto readers = games::built_in([](auto room) { return &room.export_reader(); });
  readers.push_back(sums.parts().export_reader);
  const bool has_receipt = input.find("birds.all-time") != std::string_view::npos;
  const bool is_format_2 = input.find(R"("formatVersion":2)") != std::string_view::npos;
  std::istringstream file{std::string(input)};
  const auto report = evidence::check_export(
      file, {readers, is_format_2 ? &keys_of_format_2() : &sample_keys(),
             has_receipt ? std::optional(receipt) : std::nullopt, in_turn, [](std::size_t) {}});
  const bool holds = report.conclusion == evidence::ExportReport::Conclusion::kHolds;
  must_hold(holds == report.problem.empty());
  must_hold(!holds || std::ranges::count(genuine, signed_part(input), signed_part) == 1);
  return holds;
}

}  // namespace

Target token() { return {read_tokens, token_seeds}; }
Target board_export() { return {check_export, export_seeds}; }

}  // namespace stonecutter::fuzz
