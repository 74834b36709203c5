stonecutter_tool(bench_verify
  SOURCES main.cc simulated_board.cc
  LIBRARIES stonecutter::server stonecutter::test_support)
add_dependencies(bench_verify stonecutter-verify)
