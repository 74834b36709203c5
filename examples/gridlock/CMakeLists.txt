# Within Stonecutter's own build, the page's esbuild makes bin/gridlock. A copy uses package.json.
set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gridlock)
file(GLOB sources CONFIGURE_DEPENDS src/*.ts)
add_custom_command(OUTPUT ${program}
  COMMAND ${PROJECT_BINARY_DIR}/client-sdk/ts/node_modules/.bin/esbuild src/main.ts --bundle
    --platform=node --target=node18 --log-level=warning --outfile=${program}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${sources}
  COMMENT "Bundling gridlock"
  VERBATIM)
add_custom_target(gridlock ALL DEPENDS ${program})
add_dependencies(gridlock stonecutter_ts_messages)
