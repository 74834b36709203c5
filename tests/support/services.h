#pragma once

#include <filesystem>
#include <stdexcept>
#include <vector>

#include <google/protobuf/descriptor.h>

namespace stonecutter::test {

// Of every file in proto/, so that no new service or method can be overlooked.
inline std::vector<const google::protobuf::MethodDescriptor*> every_method() {
  std::vector<const google::protobuf::MethodDescriptor*> methods;
  for (const auto& entry : std::filesystem::directory_iterator("proto/stonecutter/v1")) {
    const std::string name = entry.path().lexically_relative("proto");
    const auto* file = google::protobuf::DescriptorPool::generated_pool()->FindFileByName(name);
    if (file == nullptr) throw std::runtime_error(name + " is not part of the server");
    for (int s = 0; s < file->service_count(); ++s) {
      for (int m = 0; m < file->service(s)->method_count(); ++m)
        methods.push_back(file->service(s)->method(m));
    }
  }
  return methods;
}

}  // namespace stonecutter::test
