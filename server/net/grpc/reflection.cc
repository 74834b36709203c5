#include "net/grpc/reflection.h"

#include <google/protobuf/descriptor.pb.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/impl/service_type.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/method_handler.h>

#include "grpc/health/v1/health.pb.h"
#include "grpc/reflection/v1/reflection.pb.h"
#include "grpc/reflection/v1alpha/reflection.pb.h"

namespace stonecutter::net {
namespace {

using google::protobuf::FileDescriptor;
// The two versions differ only in their package, which is not on the wire.
using Question = grpc::reflection::v1::ServerReflectionRequest;
using Description = grpc::reflection::v1::ServerReflectionResponse;

const google::protobuf::DescriptorPool& all_descriptors() {
  return *google::protobuf::DescriptorPool::generated_pool();
}

void add_with_imports(const FileDescriptor& file, std::set<const FileDescriptor*>& added,
                      Description& reply) {
  if (!added.insert(&file).second) return;
  google::protobuf::FileDescriptorProto proto;
  file.CopyTo(&proto);
  reply.mutable_file_descriptor_response()->add_file_descriptor_proto(proto.SerializeAsString());
  for (int i = 0; i < file.dependency_count(); ++i)
    add_with_imports(*file.dependency(i), added, reply);
}

void describe_error(grpc::StatusCode code, const char* message, Description& reply) {
  reply.mutable_error_response()->set_error_code(code);
  reply.mutable_error_response()->set_error_message(message);
}

void describe_file(const FileDescriptor* file, Description& reply) {
  if (std::set<const FileDescriptor*> added; file != nullptr) {
    add_with_imports(*file, added, reply);
  } else {
    describe_error(grpc::NOT_FOUND, "no file has this name, symbol or extension", reply);
  }
}

const FileDescriptor* file_with(const grpc::reflection::v1::ExtensionRequest& wanted) {
  const auto* type = all_descriptors().FindMessageTypeByName(wanted.containing_type());
  if (type == nullptr) return nullptr;
  const auto* extension = all_descriptors().FindExtensionByNumber(type, wanted.extension_number());
  return extension != nullptr ? extension->file() : nullptr;
}

void list_extensions(const std::string& name, Description& reply) {
  const auto* type = all_descriptors().FindMessageTypeByName(name);
  if (type == nullptr) {
    describe_error(grpc::NOT_FOUND, "no message has this name", reply);
    return;
  }
  std::vector<const google::protobuf::FieldDescriptor*> extensions;
  all_descriptors().FindAllExtensions(type, &extensions);
  auto& numbers = *reply.mutable_all_extension_numbers_response();
  numbers.set_base_type_name(name);
  for (const auto* extension : extensions) numbers.add_extension_number(extension->number());
}

class Reflection final : public grpc::Service {
 public:
  explicit Reflection(std::set<std::string> services) : services_(std::move(services)) {
    using namespace grpc::internal;
    // Nothing else uses these, so their descriptors would be left out of the program.
    google::protobuf::LinkMessageReflection<grpc::health::v1::HealthCheckRequest>();
    google::protobuf::LinkMessageReflection<grpc::reflection::v1alpha::ServerReflectionRequest>();
    services_.insert("grpc.health.v1.Health");
    for (const char* path : {"/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
                             "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"}) {
      services_.emplace(path + 1, std::string_view(path + 1).find('/'));
      AddMethod(new RpcServiceMethod(
          path, RpcMethod::BIDI_STREAMING,
          new BidiStreamingHandler<Reflection, Question, Description>(&Reflection::serve, this)));
    }
  }

 private:
  grpc::Status serve(grpc::ServerContext*,
                     grpc::ServerReaderWriter<Description, Question>* stream) const {
    for (Question question; stream->Read(&question) && stream->Write(answer(question));) {
    }
    return grpc::Status::OK;
  }

  [[nodiscard]] Description answer(const Question& question) const {
    Description reply;
    reply.set_valid_host(question.host());
    *reply.mutable_original_request() = question;
    switch (question.message_request_case()) {
      case Question::kFileByFilename:
        describe_file(all_descriptors().FindFileByName(question.file_by_filename()), reply);
        break;
      case Question::kFileContainingSymbol:
        describe_file(all_descriptors().FindFileContainingSymbol(question.file_containing_symbol()),
                      reply);
        break;
      case Question::kFileContainingExtension:
        describe_file(file_with(question.file_containing_extension()), reply);
        break;
      case Question::kAllExtensionNumbersOfType:
        list_extensions(question.all_extension_numbers_of_type(), reply);
        break;
      case Question::kListServices:
        for (const std::string& name : services_)
          reply.mutable_list_services_response()->add_service()->set_name(name);
        break;
      default:
        describe_error(grpc::UNIMPLEMENTED, "the request asks for nothing that is known", reply);
    }
    return reply;
  }

  std::set<std::string> services_;
};

}  // namespace

std::unique_ptr<grpc::Service> reflection_of(std::set<std::string> services) {
  return std::make_unique<Reflection>(std::move(services));
}

}  // namespace stonecutter::net
