set(protos
  admin_service admin_token board_export error game_program leaderboard_service level level_service
  level_stats move move_export play_service player_service playlist playlist_admin race race_service
  support)
list(TRANSFORM protos REPLACE ".+" "stonecutter/v1/\\0.proto")
stonecutter_proto_library(proto ${CMAKE_CURRENT_SOURCE_DIR} ${protos})
