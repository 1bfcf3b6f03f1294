# CPack runs this on the installed files, before it packs them.

set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
cmake_path(NORMAL_PATH share)

if(NOT EXISTS ${share}/doc/tbc/licenses/libantlr4-runtime-dev)
  message(WARNING "Before you pass this package on, add the licences of the "
                  "libraries that NOTICES.md lists")
endif()

# Where Debian's zsh and its tools look.
if(CPACK_GENERATOR STREQUAL "DEB")
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
  file(COPY_FILE ${share}/doc/tbc/LICENSE ${share}/doc/tbc/copyright)
  file(GLOB pages ${share}/man/man1/*.1)
  execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
endif()
