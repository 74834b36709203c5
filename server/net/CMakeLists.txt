find_path(GRPC_PROTO_DIR grpc/health/v1/health.proto PATH_SUFFIXES share/grpc-proto REQUIRED
  DOC "A copy of the grpc-proto repository")
stonecutter_proto_library(health_proto ${GRPC_PROTO_DIR} grpc/health/v1/health.proto)

stonecutter_library(net
  SOURCES
    event_loops.cc listener.cc
    grpc/grpc_server.cc
    http/connect.cc http/http_server.cc http/router.cc http/session.cc
  PUBLIC stonecutter::service
  PRIVATE
    Boost::json fmt::fmt gRPC::grpc++ gRPC::grpc++_reflection
    stonecutter::evidence stonecutter::health_proto stonecutter::telemetry stonecutter::web)
