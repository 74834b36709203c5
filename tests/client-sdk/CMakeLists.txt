# The manual's C++ blocks, joined into one file.
set(manual ${PROJECT_SOURCE_DIR}/docs/sdk.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} rest)
set(blocks "")
while(rest MATCHES "```cpp\n([^`]*)```(.*)")
  string(APPEND blocks "${CMAKE_MATCH_1}\n")
  set(rest "${CMAKE_MATCH_2}")
endwhile()
file(CONFIGURE OUTPUT manual.inc CONTENT "@blocks@" @ONLY)

stonecutter_test(sdk SHARDS 6
  SOURCES
    async_test.cc bot_playlist_test.cc bot_test.cc client_test.cc gateway_test.cc grpc_test.cc
    identity_test.cc manual_test.cc offline_test.cc outbox_test.cc ownership_test.cc
    playlist_test.cc predict_test.cc race_test.cc tls_test.cc
  LIBRARIES gRPC::grpc++ stonecutter::rules stonecutter::test_server)
target_include_directories(sdk_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_executable(doomed_player doomed_player.cc)
target_link_libraries(doomed_player PRIVATE stonecutter::sdk)
target_include_directories(doomed_player PRIVATE ..)
stonecutter_compile(doomed_player)
add_dependencies(sdk_test doomed_player stonecutter)
