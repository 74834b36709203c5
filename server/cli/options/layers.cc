#include "cli/options/layers.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <sstream>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "cli/support/files.h"
#include "wire/text_file.h"

namespace stonecutter::cli {
namespace {

std::string variable_of(const Flag& flag) {
  std::string name = "STONECUTTER_";
  for (const char letter : flag.name.substr(2))
    name += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  return name;
}

void add_environment(const std::vector<Flag>& flags, Settings& settings) {
  for (const Flag& flag : flags) {
    Setting setting{{}, variable_of(flag)};
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread exists yet
    const char* value = std::getenv(setting.source.c_str());
    if (value == nullptr || *value == '\0') continue;
    std::istringstream list(value);
    for (std::string item;
         std::getline(list >> std::ws, item, flag.takes == Flag::Takes::kMany ? ',' : '\0');) {
      setting.values.push_back(item);
    }
    settings.emplace(flag.name, std::move(setting));
  }
}

std::string text_of(const toml::node& node, const std::string& source) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* number = node.as_integer()) return std::to_string(number->get());
  if (const auto* truth = node.as_boolean()) return truth->get() ? "true" : "false";
  throw UsageError(source + " must be a string, a whole number, true or false");
}

toml::table parse_toml(const std::string& path) {
  try {
    return toml::parse(read_text_file(path));
  } catch (const toml::parse_error& error) {
    throw UsageError(
        fmt::format("{}:{}: {}", path, error.source().begin.line, error.description()));
  }
}

void add_file(const std::string& path, const std::vector<Flag>& flags, Settings& settings) {
  Settings in_file;
  for (const auto& [key, node] : parse_toml(path)) {
    Setting setting{
        {}, fmt::format("{}:{}: {}", path, key.source().begin.line, wire::excerpt(key.str()))};
    std::string name = "--" + std::string(key.str());
    std::ranges::replace(name, '_', '-');
    const auto flag = std::ranges::find(flags, name, &Flag::name);
    if (flag == flags.end() || name == kConfigFlag) {
      throw UsageError(setting.source +
                       " is not a setting; the keys are the flags' names, in no [section]");
    }
    if (const auto* list = node.as_array(); list != nullptr && flag->takes == Flag::Takes::kMany) {
      for (const toml::node& item : *list) setting.values.push_back(text_of(item, setting.source));
    } else {
      setting.values.push_back(text_of(node, setting.source));
    }
    if (!in_file.emplace(name, setting).second) throw UsageError(setting.source + " is set twice");
  }
  settings.merge(in_file);
}

}  // namespace

void add_lower_layers(const std::vector<Flag>& flags, Settings& settings) {
  add_environment(flags, settings);
  const auto config = settings.find(kConfigFlag);
  if (config != settings.end() && !config->second.values.empty())
    add_file(config->second.values.back(), flags, settings);
}

void apply_settings(const std::vector<Flag>& flags, const Settings& settings) {
  for (const Flag& flag : flags) {
    const auto found = settings.find(flag.name);
    if (found == settings.end()) continue;
    for (const std::string& value : found->second.values) {
      try {
        flag.set(value);
      } catch (const UsageError& error) {
        throw UsageError(fmt::format("{} {}, not \"{}\"", found->second.source, error.what(),
                                     wire::excerpt(value)));
      }
    }
  }
}

}  // namespace stonecutter::cli
