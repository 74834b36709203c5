stonecutter_library(sdk INCLUDE ${CMAKE_CURRENT_SOURCE_DIR}/include
  SOURCES
    src/channel.cc src/client.cc src/connect.cc src/grpc_transport.cc src/http_transport.cc
    src/transports.cc
  PUBLIC stonecutter::proto tl::expected
  PRIVATE gRPC::grpc++ stonecutter::asio)

add_executable(first_run examples/first_run.cc)
target_link_libraries(first_run PRIVATE stonecutter::sdk)
stonecutter_compile(first_run)
