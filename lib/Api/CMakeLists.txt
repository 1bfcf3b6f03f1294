# The public library, libtbc.so, which its users know as tbc::tbc.

tb_add_library(Api
  SOURCES Boundary.cpp Machines.cpp Plans.cpp Run.cpp
  DEPENDS Driver Launch Report)
target_include_directories(tbApi PUBLIC ${PROJECT_SOURCE_DIR}/include)
set_source_files_properties(Boundary.cpp PROPERTIES
  COMPILE_DEFINITIONS TB_VERSION="${PROJECT_VERSION}")

add_library(libtbc SHARED $<TARGET_OBJECTS:tbApi>)
target_link_libraries(libtbc PRIVATE tbApi)
target_include_directories(libtbc INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_features(libtbc INTERFACE cxx_std_17)

# Structs may grow in a minor release, so that is part of the library's name.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
set_target_properties(libtbc PROPERTIES
  OUTPUT_NAME tbc EXPORT_NAME tbc LINK_DEPENDS ${exports}
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# llvm::sys::RemoveFileOnSignal; Boundary.cpp says why it is replaced.
set(registers_handlers
  _ZN4llvm3sys18RemoveFileOnSignalENS_9StringRefEPNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE)
target_link_options(libtbc PRIVATE
  LINKER:--version-script=${exports} LINKER:-z,nodelete
  LINKER:--wrap=${registers_handlers}
  LINKER:--defsym=__wrap_${registers_handlers}=tbLeaveFileOnSignal)

install(TARGETS libtbc EXPORT tbc LIBRARY DESTINATION ${TB_LIBDIR})
