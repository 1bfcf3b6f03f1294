# The first cache of a build in the environment that utils/install-conda made.
# Nothing here needs that environment to be active.

set(prefix ${TB_CONDA_PREFIX})
set(CMAKE_C_COMPILER ${prefix}/bin/clang CACHE FILEPATH "")
set(CMAKE_CXX_COMPILER ${prefix}/bin/clang++ CACHE FILEPATH "")
set(CMAKE_PREFIX_PATH ${prefix} CACHE PATH "")
set(CMAKE_INCLUDE_PATH ${prefix}-hip/include CACHE PATH "")
