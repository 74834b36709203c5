# What both programs use. The verifier must link no gRPC, Boost or SQLite.
stonecutter_library(console
  SOURCES support/files.cc support/progress_bar.cc
  PRIVATE fmt::fmt stonecutter::wire)
target_include_directories(stonecutter_console PRIVATE ${PROJECT_SOURCE_DIR}/client-sdk/include)

# The assembled server, apart from the command line, so that tests can run it with a fake clock.
stonecutter_library(server
  SOURCES
    serve/key_sources.cc serve/program_reports.cc serve/secrets.cc serve/server.cc support/games.cc
  PUBLIC stonecutter::console stonecutter::service
  PRIVATE
    OpenSSL::Crypto stonecutter::game_program stonecutter::game_tools stonecutter::net
    stonecutter::store stonecutter::telemetry)

add_executable(stonecutter
  bot/bot_player.cc bot/racing.cc
  commands/admin_calls.cc commands/backup.cc commands/board.cc commands/bot.cc
  commands/catalogue_export.cc commands/catalogue_import.cc commands/catalogue_levels.cc
  commands/catalogue_retire.cc commands/catalogue_stats.cc commands/game_check.cc commands/health.cc
  commands/level_draw.cc commands/level_generate.cc
  commands/level_rate.cc commands/level_solve.cc commands/migrate_store.cc commands/moves_export.cc
  commands/playlist.cc commands/serve.cc
  game_check/judge_checks.cc game_check/level_checks.cc game_check/odd_texts.cc
  main.cc
  options/flag.cc options/layers.cc options/parser.cc
  serve/process_control.cc
  support/account_flags.cc support/game_flags.cc support/level_input.cc support/remote.cc)
target_link_libraries(stonecutter PRIVATE
  CLI11::CLI11 fmt::fmt stonecutter::game_program stonecutter::sdk stonecutter::server
  stonecutter::store stonecutter::telemetry tomlplusplus::tomlplusplus)
# With glibc's allocator a move costs a fifth more. A sanitizer brings its own.
if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
  pkg_check_modules(tcmalloc REQUIRED IMPORTED_TARGET GLOBAL libtcmalloc_minimal)
  target_link_libraries(stonecutter PRIVATE PkgConfig::tcmalloc)
endif()
target_compile_definitions(stonecutter PRIVATE STONECUTTER_VERSION="${PROJECT_VERSION}")
stonecutter_compile(stonecutter)

add_executable(stonecutter-verify verify_main.cc)
target_link_libraries(stonecutter-verify PRIVATE
  CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json stonecutter::console stonecutter::evidence
  stonecutter::game_program stonecutter::levels)
stonecutter_compile(stonecutter-verify)
