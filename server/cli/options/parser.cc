#include "cli/options/parser.h"

#include <algorithm>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/options/layers.h"

namespace stonecutter::cli {
namespace {

struct Choice {
  CLI::App* parser;
  std::unique_ptr<Command> command;
  std::vector<Flag> flags;
};

void declare(const Flag& flag, CLI::App& parser) {
  if (flag.takes == Flag::Takes::kNothing) {
    parser.add_flag(flag.name, flag.help);
    return;
  }
  CLI::Option* option = parser.add_option(flag.name, CLI::callback_t(), flag.help);
  option->type_name(flag.form)->default_str(flag.initial)->required(flag.required);
  if (flag.one_each_time) {
    option->take_all();
  } else if (flag.takes == Flag::Takes::kMany) {
    option->expected(1, -1)->allow_extra_args()->take_all();
  } else {
    option->take_last();
  }
}

void set_flags(const Choice& choice) {
  Settings settings;
  for (const Flag& flag : choice.flags) {
    const CLI::Option* option = choice.parser->get_option(flag.name);
    if (option->count() > 0) settings[flag.name] = {option->results(), flag.name};
  }
  if (std::ranges::count(choice.flags, kConfigFlag, &Flag::name) > 0)
    add_lower_layers(choice.flags, settings);
  apply_settings(choice.flags, settings);
}

}  // namespace

std::unique_ptr<Command> parse_arguments(std::span<const MenuEntry> menu, int argc, char** argv) {
  CLI::App top("An authoritative level server for puzzle games.", "stonecutter");
  top.set_version_flag("--version", "stonecutter " STONECUTTER_VERSION);
  top.get_formatter()->column_width(36);
  top.require_subcommand(1);
  std::vector<Choice> choices;
  for (const MenuEntry& entry : menu) {
    CLI::App* parent = entry.group.empty() ? &top : top.get_subcommand(std::string(entry.group));
    CLI::App* parser = parent->add_subcommand(std::string(entry.name), std::string(entry.summary));
    parser->require_subcommand(entry.make == nullptr ? 1 : 0);
    if (entry.make == nullptr) continue;
    Choice& choice = choices.emplace_back(Choice{parser, entry.make()});
    choice.flags = choice.command->flags();
    for (const Flag& flag : choice.flags) declare(flag, *parser);
  }
  try {
    top.parse(argc, argv);
  } catch (const CLI::Success& request) {
    top.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    // A misspelt word is the likelier cause of whatever else is missing.
    const std::vector<std::string> unknown = top.remaining(true);
    throw UsageError(
        (unknown.empty() ? error.what() : "no command or flag is called " + unknown.front()) +
        "; see --help");
  }
  Choice& chosen =
      *std::ranges::find_if(choices, [](const Choice& choice) { return choice.parser->parsed(); });
  set_flags(chosen);
  return std::move(chosen.command);
}

}  // namespace stonecutter::cli
