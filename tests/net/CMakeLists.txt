stonecutter_test(net SOURCES grpc_test.cc http_test.cc LIBRARIES stonecutter::test_server)
