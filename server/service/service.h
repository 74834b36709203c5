#pragma once

#include <memory>

#include "service/api/api.h"
#include "service/options.h"
#include "service/ports/store.h"

namespace stonecutter::service {

// Everything between the transports and the store. The store and the clock must outlive it, and it
// must outlive every call to its Api.
class Service {
 public:
  // Loads what it keeps in memory. With the generator on, every game that can generate then has a
  // level to deal, unless its program is slow. Throws one line for the operator if a program's
  // rules have changed within a version.
  static Task<std::unique_ptr<Service>> open(Store& store, const Clock& clock,
                                             const Options& options);

  virtual ~Service() = default;

  virtual Api& api() = 0;

  // The work that no call asks for. It returns after `stop`, which any thread may call.
  virtual Task<> run() = 0;
  virtual void stop() = 0;
};

}  // namespace stonecutter::service
