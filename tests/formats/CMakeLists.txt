stonecutter_test(formats SOURCES export_test.cc LIBRARIES stonecutter::test_server)
add_dependencies(formats_test stonecutter)
