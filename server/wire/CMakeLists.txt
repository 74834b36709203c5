# Apart from the rest, since a client that predicts needs no more than this.
stonecutter_library(convert
  SOURCES game_codec.cc game_names.cc
  PUBLIC stonecutter::proto stonecutter::rules_core tl::expected)

if(NOT STONECUTTER_SERVER)
  return()
endif()

stonecutter_library(wire SOURCES text_file.cc PUBLIC stonecutter::convert)

# Apart, so that the verifier shares no reader with the server.
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(simdjson CONFIG REQUIRED)
stonecutter_library(codec
  SOURCES
    codec/binary.cc codec/json_printer.cc codec/json_reader.cc codec/level_file.cc
    codec/message_builder.cc codec/message_file.cc codec/request_reader.cc codec/scalar.cc
  PUBLIC Boost::headers stonecutter::wire
  PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson)
