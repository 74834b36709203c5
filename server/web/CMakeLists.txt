set(assets ${CMAKE_CURRENT_BINARY_DIR}/assets.cc)

if(NOT STONECUTTER_WEB)
  file(CONFIGURE OUTPUT no_assets.cc CONTENT [[
#include "web/assets.h"
std::span<const stonecutter::web::Asset> stonecutter::web::assets() { return {}; }
]])
  stonecutter_library(web SOURCES ${CMAKE_CURRENT_BINARY_DIR}/no_assets.cc)
  return()
endif()

set(client ${PROJECT_BINARY_DIR}/client-sdk/ts)
add_subdirectory(${PROJECT_SOURCE_DIR}/client-sdk/ts ${client})

include(solver.cmake)
get_target_property(solver stonecutter_solver_wasm STONECUTTER_MODULE)
get_target_property(client_stamp stonecutter_ts STONECUTTER_STAMP)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* static/* styles/*)
add_custom_command(OUTPUT ${assets}
  COMMAND ${STONECUTTER_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.mjs ${assets} ${solver}
  WORKING_DIRECTORY ${client}
  DEPENDS bundle.mjs ${sources} ${client_stamp} ${solver}
  COMMENT "Bundling the page"
  VERBATIM)

stonecutter_library(web SOURCES ${assets})
add_dependencies(stonecutter_web stonecutter_ts stonecutter_solver_wasm)
