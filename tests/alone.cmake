# The generator has the lowest priority, so tests beside these would starve it.
set_tests_properties(
  Generator.OpensAnEmptyFolderWithEasyLevelsAndTopsUpOnDemand
  Generator.StocksTheReserveWithLevelsThatAreNotDealt
  PROPERTIES RUN_SERIAL TRUE)
