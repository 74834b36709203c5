stonecutter_library(wire
  SOURCES convert.cc text_file.cc
  PUBLIC stonecutter::proto stonecutter::rules tl::expected)

# Apart from the conversions, so that a client that only predicts needs no Boost.
stonecutter_library(codec
  SOURCES
    codec/binary.cc codec/json.cc codec/level_file.cc codec/message_builder.cc codec/scalar.cc
  PUBLIC stonecutter::wire
  PRIVATE Boost::json)
