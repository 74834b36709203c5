# Asio and Beast, with their parts that are not templates compiled once rather than in every file.

set(source ${PROJECT_BINARY_DIR}/asio.cc)
file(CONFIGURE OUTPUT ${source} CONTENT
  "#include <boost/asio/impl/src.hpp>\n#include <boost/beast/src.hpp>\n")
add_library(stonecutter_asio STATIC ${source})
add_library(stonecutter::asio ALIAS stonecutter_asio)
target_compile_definitions(stonecutter_asio PUBLIC
  BOOST_ASIO_SEPARATE_COMPILATION BOOST_BEAST_SEPARATE_COMPILATION BOOST_ASIO_NO_DEPRECATED)
target_link_libraries(stonecutter_asio PUBLIC Boost::headers Threads::Threads)
