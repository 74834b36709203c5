# Asio, its TLS and Beast, with their parts that are not templates compiled once rather than in
# every file.

find_package(OpenSSL 3 REQUIRED)

set(source ${PROJECT_BINARY_DIR}/asio.cc)
file(CONFIGURE OUTPUT ${source} CONTENT [[
#include <boost/asio/impl/src.hpp>
#include <boost/asio/ssl/impl/src.hpp>
#include <boost/beast/src.hpp>
]])
add_library(stonecutter_asio STATIC ${on_demand} ${source})
add_library(stonecutter::asio ALIAS stonecutter_asio)
target_compile_definitions(stonecutter_asio PUBLIC
  BOOST_ASIO_SEPARATE_COMPILATION BOOST_BEAST_SEPARATE_COMPILATION BOOST_ASIO_NO_DEPRECATED
  # Asio keeps two spare frames, and a call has dozens. The plain allocator is quicker.
  BOOST_ASIO_DISABLE_AWAITABLE_FRAME_RECYCLING)
# Whoever links the installed SDK needs no Boost.
target_link_libraries(stonecutter_asio PUBLIC
  $<BUILD_INTERFACE:Boost::headers> OpenSSL::SSL Threads::Threads)
set_target_properties(stonecutter_asio PROPERTIES EXPORT_NAME asio)
