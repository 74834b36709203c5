set(protos
  admin_service board_export error leaderboard_service level level_service move play_service
  player_service race race_service)
list(TRANSFORM protos REPLACE ".+" "stonecutter/v1/\\0.proto")
stonecutter_proto_library(proto ${CMAKE_CURRENT_SOURCE_DIR} ${protos})
