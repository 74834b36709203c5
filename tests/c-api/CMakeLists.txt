# Tests of the C API.
