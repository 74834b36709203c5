stonecutter_library(evidence
  SOURCES
    board.cc board_scope.cc calendar.cc crypto.cc encoding.cc ids.cc jwt.cc places.cc
    playlist_format.cc receipt.cc
    verify/entry_check.cc verify/export_check.cc verify/header_check.cc verify/level_check.cc
    verify/line_limits.cc verify/playlist_check.cc verify/receipt_check.cc verify/recorded_entry.cc
  PUBLIC stonecutter::wire
  PRIVATE OpenSSL::Crypto fmt::fmt nlohmann_json::nlohmann_json simdjson::simdjson)
