#pragma once

#include <stdexcept>

#include "support/process.h"

namespace stonecutter::test {

// Runs the body of an async function under Node, with the library `jose` and with `argument`
// holding `words`, and returns the lines that it logs. Debian packages the library as node-jose.
inline Words with_jose(const std::string& script, Words words = {}) {
  words.insert(words.begin(),
               {"node", "-e",
                "const jose = require('jose'), argument = process.argv.slice(1); (async () => {" +
                    script + "})()"});
  const Exit exit = Process(words, {}, {"NODE_PATH=/usr/share/nodejs"}).wait();
  if (exit.status != 0) throw std::runtime_error(exit.err);
  return lines_of(exit.out);
}

}  // namespace stonecutter::test
