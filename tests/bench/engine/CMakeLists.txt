stonecutter_tool(bench_engine
  SOURCES
    birds.cc
    main.cc
    shapes.cc
  LIBRARIES stonecutter::levels)
