# The rules as a C API.
