set(sources
  calls/backoff.cc calls/channel.cc calls/client.cc calls/dispatcher.cc calls/moves.cc
  calls/player_api.cc calls/races.cc calls/authenticator.cc calls/credential.cc
  outbox/known_players.cc outbox/outbox.cc outbox/slot_file.cc
  transports/connect.cc transports/http_transport.cc transports/socket.cc transports/transports.cc)
if(STONECUTTER_GRPC)
  list(APPEND sources transports/grpc_transport.cc)
endif()
list(TRANSFORM sources PREPEND src/)
stonecutter_library(sdk INCLUDE ${CMAKE_CURRENT_SOURCE_DIR}/include
  SOURCES ${sources}
  PUBLIC stonecutter::proto tl::expected
  PRIVATE stonecutter::asio)
target_compile_definitions(stonecutter_sdk PRIVATE STONECUTTER_VERSION="${PROJECT_VERSION}")
if(STONECUTTER_GRPC)
  target_link_libraries(stonecutter_sdk PRIVATE gRPC::grpc++)
else()
  target_compile_definitions(stonecutter_sdk PRIVATE STONECUTTER_NO_GRPC)
endif()

stonecutter_library(rules INCLUDE ${CMAKE_CURRENT_SOURCE_DIR}/include
  SOURCES rules/cutting.cc rules/flight.cc rules/judge.cc
  PUBLIC stonecutter::proto tl::expected
  PRIVATE stonecutter::game_codecs)

# An engine's plug-in is a shared library.
set(stonecutter_sdk_targets asio convert game_codecs game_rules proto rules rules_core sdk)
list(TRANSFORM stonecutter_sdk_targets PREPEND stonecutter_)
set_target_properties(${stonecutter_sdk_targets} PROPERTIES POSITION_INDEPENDENT_CODE ON)
set(stonecutter_sdk_targets ${stonecutter_sdk_targets} PARENT_SCOPE)

if(PROJECT_IS_TOP_LEVEL)
  add_executable(first_run examples/first_run.cc)
  target_link_libraries(first_run PRIVATE stonecutter::sdk)
  stonecutter_compile(first_run)

  # It is a project of its own, which scripts/test-sdk builds as a game's developer would.
  add_executable(tiny_game examples/tiny_game/main.cc)
  target_link_libraries(tiny_game PRIVATE stonecutter::sdk stonecutter::rules)
  stonecutter_compile(tiny_game)
endif()
