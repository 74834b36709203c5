# The rules that all games share. stonecutter::rules, in client-sdk/rules/, is these and the built-in
# games' on the API's messages.
stonecutter_library(rules_core SOURCES fault.cc math/angle.cc run/run.cc run/turn.cc)
target_compile_options(stonecutter_rules_core PRIVATE -fno-exceptions)
