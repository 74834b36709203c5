stonecutter_test(deploy SOURCES names_test.cc LIBRARIES stonecutter::test_support)
add_dependencies(deploy_test stonecutter)
