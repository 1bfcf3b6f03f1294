# `cpack` makes a Debian package and a tarball of what Install.cmake installs.

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version AND NOT TB_CONDA_PREFIX)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME tbc-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "the tbc authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "compiler for the traffic of GPU clusters")
set(CPACK_PACKAGE_DESCRIPTION
  "tbc checks transfers against a description of a machine, and compiles them
into kernels and a plan. tbrun runs the plan, validates it and measures it.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/FinishPackage.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beside the libraries, which dpkg-shlibdeps finds: what compiles the kernels.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "clang-${LLVM_VERSION_MAJOR}, lld-${LLVM_VERSION_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS openmpi-bin)

include(CPack)
