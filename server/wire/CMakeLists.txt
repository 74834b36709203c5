# Apart from the rest, since a client that predicts needs no more than this.
stonecutter_library(convert
  SOURCES convert.cc
  PUBLIC stonecutter::proto stonecutter::rules_core tl::expected)

if(NOT STONECUTTER_SERVER)
  return()
endif()

stonecutter_library(wire SOURCES text_file.cc PUBLIC stonecutter::convert)

# Apart, so that the verifier needs no Boost.
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json)
stonecutter_library(codec
  SOURCES
    codec/binary.cc codec/json_printer.cc codec/json_reader.cc codec/level_file.cc codec/message_builder.cc codec/scalar.cc
  PUBLIC stonecutter::wire
  PRIVATE Boost::json)
