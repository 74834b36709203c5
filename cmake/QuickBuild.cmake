# Shortens the builds that only tests run.
#
# Code that passes messages and coroutines about takes far longer to optimise than to test, so it is
# compiled with -O0: the tests of messages always, and under a sanitizer whatever uses Asio too. The
# arithmetic of the rules and the levels stays optimised.
#
# Headers are precompiled only under a sanitizer. So the optimised build, which scripts/lint reads,
# still notices a missing #include.

set(stonecutter_uses_asio
  "$<IN_LIST:BOOST_ASIO_SEPARATE_COMPILATION,$<TARGET_PROPERTY:COMPILE_DEFINITIONS>>")
set(stonecutter_uses_messages
  "$<IN_LIST:${PROJECT_BINARY_DIR}/proto,$<TARGET_PROPERTY:INCLUDE_DIRECTORIES>>")

# CMake's own precompiled headers hold the build folder's path, which would keep ccache from serving
# another checkout. These are made of the system's files alone, down to the one that is compiled.
function(stonecutter_precompile name)
  set(output ${PROJECT_BINARY_DIR}/${name}.pch)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE}")
  list(TRANSFORM ARGN PREPEND "-include;" OUTPUT_VARIABLE includes)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${CMAKE_CXX_COMPILER} ${flags} -O0 -pthread
      -std=c++${CMAKE_CXX_STANDARD} -fpch-instantiate-templates -Xclang -fno-pch-timestamp
      "-D$<JOIN:$<TARGET_PROPERTY:stonecutter_asio,INTERFACE_COMPILE_DEFINITIONS>,;-D>"
      ${includes} -MD -MF ${output}.d -o ${output}
      -x c++-header -c ${STONECUTTER_BOOST_VERSION_HEADER}
    DEPFILE ${output}.d
    COMMENT "Precompiling ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(stonecutter_${name} DEPENDS ${output})
endfunction()

if(STONECUTTER_PRECOMPILE)
  find_file(STONECUTTER_BOOST_VERSION_HEADER boost/version.hpp REQUIRED)
  set(headers
    algorithm chrono condition_variable deque filesystem functional future map ranges set thread
    unordered_map variant
    boost/asio/awaitable.hpp boost/asio/co_spawn.hpp boost/asio/io_context.hpp
    boost/asio/steady_timer.hpp boost/asio/use_awaitable.hpp
    google/protobuf/message.h google/protobuf/timestamp.pb.h)
  stonecutter_precompile(server_headers ${headers})
  stonecutter_precompile(test_headers ${headers} gmock/gmock.h nlohmann/json.hpp)
endif()

function(stonecutter_compile_quickly target)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  # The fuzzer's counters slow everything, so what it never runs goes without.
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link" AND NOT target MATCHES "fuzz" AND
      (folder MATCHES "^(tests|client-sdk|server/(cli|levels|store))" OR target MATCHES "game_tools"))
    target_compile_options(${target} PRIVATE
      -fno-sanitize-coverage=inline-8bit-counters,indirect-calls,trace-cmp,pc-table,stack-depth)
  endif()
  get_target_property(optimised ${target} STONECUTTER_OPTIMISED)
  if(optimised)
    return()
  endif()
  if(NOT STONECUTTER_PRECOMPILE)
    if(target MATCHES "_test$" AND NOT MSVC)
      target_compile_options(${target} PRIVATE $<${stonecutter_uses_messages}:-O0>)
    endif()
    return()
  endif()
  if(folder MATCHES "^tests")
    set(chosen ${stonecutter_uses_messages})
    set(name test_headers)
  else()
    set(chosen ${stonecutter_uses_asio})
    set(name server_headers)
  endif()
  # Clang refuses a header that was precompiled without -fPIC.
  set(fits "$<NOT:$<BOOL:$<TARGET_PROPERTY:POSITION_INDEPENDENT_CODE>>>")
  target_compile_options(${target} PRIVATE $<${chosen}:-O0>
    "$<$<AND:${chosen},${fits}>:-pthread;-include-pch;${PROJECT_BINARY_DIR}/${name}.pch>")
  add_dependencies(${target} stonecutter_${name})
endfunction()
