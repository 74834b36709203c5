stonecutter_library(evidence
  SOURCES crypto.cc encoding.cc
  PUBLIC stonecutter::rules
  PRIVATE OpenSSL::Crypto)
