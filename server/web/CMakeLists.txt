stonecutter_library(web SOURCES no_assets.cc)
