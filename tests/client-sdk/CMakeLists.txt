stonecutter_test(sdk
  SOURCES async_test.cc client_test.cc outbox_test.cc predict_test.cc proxy.cc
  LIBRARIES stonecutter::rules stonecutter::test_server)

add_executable(doomed_player doomed_player.cc)
target_link_libraries(doomed_player PRIVATE stonecutter::sdk)
stonecutter_compile(doomed_player)
add_dependencies(sdk_test doomed_player)
