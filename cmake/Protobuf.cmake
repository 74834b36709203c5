# Adds the static library stonecutter::<name> with the messages of some protos under `folder`.
# There are no gRPC stubs: the server and the SDK reach gRPC by each method's path.
function(stonecutter_proto_library name folder)
  set(sources)
  foreach(proto ${ARGN})
    string(REGEX REPLACE "proto$" "pb" stem ${proto})
    cmake_path(GET proto PARENT_PATH package)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${package})
    # Only by way of a descriptor set does protoc embed the fields' JSON names. Without them, a client
    # of reflection prints other names than HTTP does.
    add_custom_command(
      OUTPUT ${stem}.cc ${stem}.h ${stem}
      COMMAND protobuf::protoc --proto_path=${folder} --proto_path=${Protobuf_INCLUDE_DIR}
        --include_imports --descriptor_set_out=${stem} ${proto}
      COMMAND protobuf::protoc --descriptor_set_in=${stem} --cpp_out=. ${proto}
      DEPENDS ${folder}/${proto}
      COMMENT "Generating ${proto}"
      VERBATIM)
    list(APPEND sources ${stem}.cc)
  endforeach()
  add_library(stonecutter_${name} STATIC ${sources})
  add_library(stonecutter::${name} ALIAS stonecutter_${name})
  target_include_directories(stonecutter_${name} SYSTEM PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
  target_link_libraries(stonecutter_${name} PUBLIC protobuf::libprotobuf)
  set_target_properties(stonecutter_${name} PROPERTIES EXPORT_NAME ${name})
endfunction()
