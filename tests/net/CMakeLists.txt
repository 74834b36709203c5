stonecutter_test(net
  SOURCES
    callers.cc grpc_test.cc http_test.cc keys_test.cc limits_test.cc observing_test.cc
    process_test.cc readers_test.cc shares_test.cc tls_test.cc
  LIBRARIES gRPC::grpc++ OpenSSL::SSL stonecutter::test_server)
add_dependencies(net_test stonecutter)
