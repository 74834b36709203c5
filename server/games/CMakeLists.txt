# A library for each part of a game, with that part of every room. A new room needs no entry here.
function(stonecutter_game_part name pattern)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */${pattern})
  stonecutter_library(${name} SOURCES ${sources} ${ARGN})
endfunction()

stonecutter_game_part(game_rules rules/*.cc PUBLIC stonecutter::rules_core)
target_compile_options(stonecutter_game_rules PRIVATE -fno-exceptions)

if(STONECUTTER_SDK OR STONECUTTER_SERVER)
  # A game of text may fail with an exception, so it is not among the rules.
  stonecutter_game_part(game_codecs codec.cc custom/text_game.cc
    PUBLIC stonecutter::convert stonecutter::game_rules)
endif()

if(STONECUTTER_SERVER)
  find_package(fmt 9 CONFIG REQUIRED)
  find_package(simdjson CONFIG REQUIRED)
  stonecutter_game_part(game_readers export_reader.cc
    PUBLIC stonecutter::evidence stonecutter::game_codecs
    PRIVATE simdjson::simdjson)
  stonecutter_game_part(game_tools levels/*.cc
    PUBLIC stonecutter::game_rules stonecutter::levels
    PRIVATE fmt::fmt)

  find_package(nlohmann_json 3.11 CONFIG REQUIRED)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} program/*.cc)
  stonecutter_library(game_program SOURCES ${sources}
    PUBLIC nlohmann_json::nlohmann_json stonecutter::game_readers stonecutter::levels
    PRIVATE Threads::Threads fmt::fmt)
endif()
