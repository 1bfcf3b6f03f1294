# The first cache of a build in the environment that utils/install-conda made.
# Nothing here needs that environment to be active.

set(prefix ${TB_CONDA_PREFIX})
set(CMAKE_C_COMPILER ${prefix}/bin/clang CACHE FILEPATH "")
set(CMAKE_CXX_COMPILER ${prefix}/bin/clang++ CACHE FILEPATH "")
set(CMAKE_PREFIX_PATH ${prefix} CACHE PATH "")
set(CMAKE_INCLUDE_PATH ${prefix}-hip/include CACHE PATH "")

# ANTLR's script looks for Java on the PATH.
set(ANTLR_GENERATOR ${CMAKE_COMMAND} -E env --modify
    PATH=path_list_prepend:${prefix}/bin ${prefix}/bin/antlr4 CACHE STRING "")
