# scripts/test-c-api runs the same two programs on other platforms.
foreach(library c c_shared)
  foreach(program calls vectors)
    set(target ${library}_${program}_test)
    add_executable(${target} ${program}_test.c)
    set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
    target_link_libraries(${target} PRIVATE stonecutter::${library})
    stonecutter_compile(${target})
  endforeach()
  add_test(NAME CApi.${library}.Calls COMMAND ${library}_calls_test)
  add_test(NAME CApi.${library}.Vectors
    COMMAND sh -c "jq -rf c-api/flatten.jq vectors/birds.jsonl vectors/shapes.jsonl | \"$0\""
      $<TARGET_FILE:${library}_vectors_test>
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests)
endforeach()
