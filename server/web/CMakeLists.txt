# Everything that is fetched or generated goes into the build folder.
set(assets ${CMAKE_CURRENT_BINARY_DIR}/assets.cc)

if(NOT STONECUTTER_WEB)
  file(CONFIGURE OUTPUT no_assets.cc CONTENT [[
#include "web/assets.h"
std::span<const stonecutter::web::Asset> stonecutter::web::assets() { return {}; }
]])
  stonecutter_library(web SOURCES ${CMAKE_CURRENT_BINARY_DIR}/no_assets.cc)
  return()
endif()

find_program(STONECUTTER_NODE node)
find_program(STONECUTTER_NPM npm)
if(NOT STONECUTTER_NODE OR NOT STONECUTTER_NPM OR NOT TARGET stonecutter_wasm)
  message(FATAL_ERROR "The web page needs Node 18 or later, npm and Clang. Install them, or leave "
    "the page out with -DSTONECUTTER_WEB=OFF.")
endif()

set(manifests package.json package-lock.json)
list(TRANSFORM manifests PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
add_custom_command(OUTPUT packages.stamp
  COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
  COMMAND ${STONECUTTER_NPM} ci --prefer-offline --ignore-scripts --no-audit --no-fund --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E touch packages.stamp
  DEPENDS ${manifests}
  COMMENT "Installing the page's npm packages"
  VERBATIM)

file(GLOB protos CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/stonecutter/v1/*.proto)
add_custom_command(OUTPUT generated.stamp
  COMMAND ${CMAKE_COMMAND} -E make_directory generated
  COMMAND protobuf::protoc --plugin=node_modules/.bin/protoc-gen-es --es_out=generated
    --es_opt=target=ts -I${PROJECT_SOURCE_DIR}/proto ${protos}
  COMMAND ${CMAKE_COMMAND} -E touch generated.stamp
  DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/packages.stamp ${protos}
  COMMENT "Generating the page's Connect client"
  VERBATIM)
add_custom_target(stonecutter_web_client DEPENDS generated.stamp)

get_target_property(module stonecutter_wasm STONECUTTER_MODULE)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* static/* styles/*)
add_custom_command(OUTPUT ${assets}
  COMMAND ${STONECUTTER_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.mjs ${module} ${assets}
  DEPENDS bundle.mjs ${sources} ${module} ${CMAKE_CURRENT_BINARY_DIR}/generated.stamp
  COMMENT "Bundling the page"
  VERBATIM)

stonecutter_library(web SOURCES ${assets})
add_dependencies(stonecutter_web stonecutter_wasm stonecutter_web_client)
