# The first cache of a build in the environment that utils/install-conda made.
# Nothing here needs that environment to be active.

set(prefix ${TB_CONDA_PREFIX})
set(CMAKE_C_COMPILER ${prefix}/bin/clang CACHE FILEPATH "")
set(CMAKE_CXX_COMPILER ${prefix}/bin/clang++ CACHE FILEPATH "")
set(CMAKE_PREFIX_PATH ${prefix} CACHE PATH "")
# This clang has a C library of its own. The site's HIP and libfabric headers
# must be found too, but nothing of the site's may come before it.
set(CMAKE_CXX_FLAGS "$ENV{CXXFLAGS} -idirafter /usr/include" CACHE STRING "")
# Likewise the site's MPI and libfabric. The linker cannot see the libraries that
# those need in turn, though the loader will.
cmake_host_system_information(RESULT processor QUERY OS_PLATFORM)
set(CMAKE_LIBRARY_ARCHITECTURE ${processor}-linux-gnu CACHE STRING "")
set(CMAKE_EXE_LINKER_FLAGS "$ENV{LDFLAGS} -Wl,--allow-shlib-undefined" CACHE STRING "")
# A static hwloc could only be the site's, and would not match the headers.
set(TB_HWLOC_IS_STATIC OFF CACHE BOOL "")

# ANTLR's script looks for Java on the PATH.
set(ANTLR_GENERATOR ${CMAKE_COMMAND} -E env --modify
    PATH=path_list_prepend:${prefix}/bin ${prefix}/bin/antlr4 CACHE STRING "")
