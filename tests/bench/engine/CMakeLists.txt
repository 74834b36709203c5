find_package(box2d 2.4.1 CONFIG REQUIRED)

stonecutter_tool(bench_engine
  SOURCES
    birds.cc box2d_judge.cc
    geos_judge.cc
    main.cc
    shapes.cc
  LIBRARIES box2d::box2d GEOS::geos_c stonecutter::game_tools)
