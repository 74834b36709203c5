stonecutter_test(sdk SOURCES client_test.cc LIBRARIES stonecutter::test_server)
