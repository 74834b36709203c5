# Copy this folder to start a game. It uses an installed SDK, or fetches one if given
# -DSTONECUTTER_URL=<a git URL>.
cmake_minimum_required(VERSION 3.25)
# The packages that gRPC and protobuf look for need C.
project(tiny_game LANGUAGES C CXX)

set(STONECUTTER_URL "" CACHE STRING "The git repository to fetch the SDK from")
set(STONECUTTER_TAG HEAD CACHE STRING "The tag or commit to fetch")

if(STONECUTTER_URL)
  include(FetchContent)
  FetchContent_Declare(stonecutter GIT_REPOSITORY ${STONECUTTER_URL} GIT_TAG ${STONECUTTER_TAG})
  FetchContent_MakeAvailable(stonecutter)
else()
  find_package(stonecutter 1.0 REQUIRED COMPONENTS sdk)
endif()

add_executable(tiny_game main.cc)
target_link_libraries(tiny_game PRIVATE stonecutter::sdk stonecutter::rules)
