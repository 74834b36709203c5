# The server's installed files, and a .deb of them: run cpack in the build folder. They are the
# component `server`, which keeps the SDK's files out of the package.

set(debian ${PROJECT_SOURCE_DIR}/deploy/debian)
install(TARGETS stonecutter stonecutter-verify RUNTIME DESTINATION bin COMPONENT server)
# These have their places on Debian whatever the prefix, so a plain install leaves them out.
install(FILES ${debian}/stonecutter.service DESTINATION /lib/systemd/system
  COMPONENT server EXCLUDE_FROM_ALL)
install(FILES ${debian}/stonecutter.toml DESTINATION /etc/stonecutter
  COMPONENT server EXCLUDE_FROM_ALL)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/stonecutter RENAME copyright
  COMPONENT server)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Stonecutter authors" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "authoritative level server for puzzle games")
set(CPACK_PACKAGE_DESCRIPTION
  "It deals levels, judges moves and keeps verifiable leaderboards, over gRPC and HTTP.")
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_ALL server)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME stonecutter)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Playlists' time zones are read from tzdata.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, init-system-helpers, passwd, tzdata")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
  ${debian}/conffiles ${debian}/postinst ${debian}/postrm ${debian}/prerm)
include(CPack)
