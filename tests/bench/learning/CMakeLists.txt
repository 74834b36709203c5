stonecutter_tool(bench_learner SOURCES learner.cc
  LIBRARIES nlohmann_json::nlohmann_json stonecutter::console stonecutter::learning stonecutter::wire)
stonecutter_tool(bench_difficulty SOURCES crowd.cc difficulty.cc LIBRARIES stonecutter::service)
stonecutter_tool(bench_fair_play SOURCES ../calibration/rival.cc career.cc fair_play.cc stock.cc
  LIBRARIES stonecutter::game_rules stonecutter::server)
