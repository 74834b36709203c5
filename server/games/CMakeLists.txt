# A library for each part of a game, with that part of every room. A new room needs no entry here.
function(stonecutter_game_part name pattern)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */${pattern})
  stonecutter_library(${name} SOURCES ${sources} ${ARGN})
endfunction()

stonecutter_game_part(game_rules rules/*.cc PUBLIC stonecutter::rules_core)
target_compile_options(stonecutter_game_rules PRIVATE -fno-exceptions)

if(STONECUTTER_SDK OR STONECUTTER_SERVER)
  stonecutter_game_part(game_codecs codec.cc PUBLIC stonecutter::convert stonecutter::game_rules)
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
endif()
