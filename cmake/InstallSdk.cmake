# What find_package(stonecutter) finds. The SDK is the install component `sdk` and the C API is `c`;
# either works without the other.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/stonecutter)
set(package_files
  ${PROJECT_BINARY_DIR}/package/stonecutter-config.cmake
  ${PROJECT_BINARY_DIR}/package/stonecutter-config-version.cmake)
configure_package_config_file(cmake/stonecutter-config.cmake.in package/stonecutter-config.cmake
  INSTALL_DESTINATION ${package_dir} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(package/stonecutter-config-version.cmake
  COMPATIBILITY AnyNewerVersion)

function(stonecutter_install_package component export_set)
  install(EXPORT ${export_set} NAMESPACE stonecutter:: FILE ${component}-targets.cmake
    DESTINATION ${package_dir} COMPONENT ${component})
  install(FILES ${package_files} DESTINATION ${package_dir} COMPONENT ${component})
endfunction()

if(TARGET stonecutter_c)
  stonecutter_install_package(c stonecutter)
endif()

if(TARGET stonecutter_sdk)
  install(TARGETS ${stonecutter_sdk_targets} EXPORT stonecutter_sdk
    ARCHIVE COMPONENT sdk
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY client-sdk/include/stonecutter ${PROJECT_BINARY_DIR}/proto/stonecutter
    TYPE INCLUDE COMPONENT sdk FILES_MATCHING PATTERN *.h)
  install(DIRECTORY proto/stonecutter DESTINATION ${CMAKE_INSTALL_DATADIR}/stonecutter/proto
    COMPONENT sdk)
  stonecutter_install_package(sdk stonecutter_sdk)
endif()
