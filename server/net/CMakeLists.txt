find_path(GRPC_PROTO_DIR grpc/health/v1/health.proto PATH_SUFFIXES share/grpc-proto REQUIRED
  DOC "A copy of the grpc-proto repository")
stonecutter_proto_library(health_proto ${GRPC_PROTO_DIR} grpc/health/v1/health.proto)
stonecutter_proto_library(reflection_proto ${GRPC_PROTO_DIR}
  grpc/reflection/v1/reflection.proto grpc/reflection/v1alpha/reflection.proto)

stonecutter_library(net
  SOURCES
    client_address.cc connection_limit.cc connection_shares.cc event_loops.cc listener.cc
    client/https_get.cc
    grpc/call.cc grpc/credentials.cc grpc/grpc_server.cc grpc/queue_thread.cc grpc/reflection.cc
    http/asset_response.cc http/connect.cc http/cors.cc http/framing.cc http/hang_up_watch.cc
    http/http_connection.cc http/http_server.cc http/probe.cc http/query.cc http/reply_writer.cc
    http/request_head.cc http/router.cc
    tls/certificate.cc tls/stream.cc
  PUBLIC stonecutter::service
  PRIVATE
    CURL::libcurl absl::strings fmt::fmt gRPC::grpc++ nlohmann_json::nlohmann_json OpenSSL::SSL
    stonecutter::evidence stonecutter::health_proto stonecutter::reflection_proto
    stonecutter::telemetry stonecutter::web)
