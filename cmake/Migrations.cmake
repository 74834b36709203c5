# Writes `output`, a C++ file that defines `function` to return the scripts of migrations/<backend>/
# in order. Their names must begin 0001, 0002 and so on, with no gap.
function(stonecutter_embed_migrations backend function output)
  file(GLOB scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/migrations/${backend}/*.sql)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
  set(version 0)
  set(texts "")
  foreach(script ${scripts})
    math(EXPR version "${version} + 1")
    if(NOT script MATCHES "/0*${version}_[^/]+$")
      message(FATAL_ERROR "${script} should be migration number ${version}")
    endif()
    file(READ ${script} text)
    string(APPEND texts "R\"sql(${text})sql\",\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include <span>
namespace stonecutter::store {
std::span<const char* const> @function@() {
  static constexpr const char* kScripts[] = {@texts@};
  return kScripts;
}
}
]])
endfunction()
