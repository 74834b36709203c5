# Builds the npm package into package/, all but its .d.ts files, which scripts/pack-ts adds.
# Everything that is fetched or generated goes into the build folder.
find_program(STONECUTTER_NODE node)
find_program(STONECUTTER_NPM npm)
if(NOT STONECUTTER_NODE OR NOT STONECUTTER_NPM OR NOT TARGET stonecutter_wasm)
  message(FATAL_ERROR "The web page needs Node 18 or later, npm and Clang. Install them, or leave "
    "the page out with -DSTONECUTTER_WEB=OFF.")
endif()

set(manifests package.json package-lock.json)
list(TRANSFORM manifests PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
# The page finds the package among the others, as any user does. The development tools are asked
# for by name, since NODE_ENV=production would leave them out.
add_custom_command(OUTPUT packages.stamp
  COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
  COMMAND ${STONECUTTER_NPM} ci --include=dev --prefer-offline --ignore-scripts --no-audit --no-fund
    --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E make_directory node_modules/@stonecutter
  COMMAND ${CMAKE_COMMAND} -E create_symlink ../../package node_modules/@stonecutter/client
  COMMAND ${CMAKE_COMMAND} -E touch packages.stamp
  DEPENDS ${manifests}
  COMMENT "Installing the TypeScript client's npm packages"
  VERBATIM)

file(GLOB protos CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/stonecutter/v1/*.proto)
set(index ${protos})
list(TRANSFORM index REPLACE ".*/(.+)\\.proto$" "export * from \"./stonecutter/v1/\\1_pb.js\"\n")
list(JOIN index "" index)
file(CONFIGURE OUTPUT messages.js CONTENT "${index}")
add_custom_command(OUTPUT generated.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf generated
  COMMAND ${CMAKE_COMMAND} -E make_directory generated
  COMMAND protobuf::protoc --plugin=node_modules/.bin/protoc-gen-es --es_out=generated
    --es_opt=target=js+dts,import_extension=js -I${PROJECT_SOURCE_DIR}/proto ${protos}
  COMMAND ${CMAKE_COMMAND} -E copy messages.js generated/messages.js
  COMMAND ${CMAKE_COMMAND} -E copy messages.js generated/messages.d.ts
  COMMAND ${CMAKE_COMMAND} -E touch generated.stamp
  DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/packages.stamp ${CMAKE_CURRENT_BINARY_DIR}/messages.js ${protos}
  COMMENT "Generating the TypeScript client's messages"
  VERBATIM)
add_custom_target(stonecutter_ts_messages DEPENDS generated.stamp)

get_target_property(module stonecutter_wasm STONECUTTER_MODULE)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.ts)
set(stamp ${CMAKE_CURRENT_BINARY_DIR}/package.stamp)
add_custom_command(OUTPUT ${stamp}
  COMMAND ${STONECUTTER_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/build.mjs ${PROJECT_VERSION} ${module}
    ${sources}
  COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
  DEPENDS build.mjs README.md ${PROJECT_SOURCE_DIR}/LICENSE ${sources} ${module}
    ${CMAKE_CURRENT_BINARY_DIR}/generated.stamp
  COMMENT "Building the TypeScript client"
  VERBATIM)
add_custom_target(stonecutter_ts DEPENDS ${stamp})
add_dependencies(stonecutter_ts stonecutter_wasm stonecutter_ts_messages)
set_target_properties(stonecutter_ts PROPERTIES STONECUTTER_STAMP ${stamp})
