tb_add_unit_test(Plan
  SOURCES EveryFieldTest.cpp InterleavingTest.cpp PlanFileTest.cpp
  DEPENDS Driver Reference)

find_library(FLATBUFFERS_LIBRARY flatbuffers REQUIRED)
target_link_libraries(PlanTests PRIVATE ${FLATBUFFERS_LIBRARY})
target_include_directories(PlanTests SYSTEM PRIVATE ${FLATBUFFERS_INCLUDE_DIR})
target_compile_definitions(PlanTests PRIVATE
  TB_PLAN_SCHEMA="${PROJECT_SOURCE_DIR}/lib/Plan/Schema.fbs")
