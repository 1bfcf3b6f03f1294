# What `cmake --install` puts where. The programs find all of it from their own
# place, so only the folder of the libraries can be chosen.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

file(RELATIVE_PATH TB_LIBDIR ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
if(TB_LIBDIR MATCHES "^\\.\\.|^$")
  message(FATAL_ERROR "CMAKE_INSTALL_LIBDIR must lie inside CMAKE_INSTALL_PREFIX")
endif()
set(TB_DOCDIR share/doc/tbc)

# Libraries of a conda environment or of a site's modules must still be found.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# Installs a program, with the man page and the completion that its --help gives.
function(tb_install_program name)
  set(folder ${PROJECT_BINARY_DIR}/manual)
  set(shared ${PROJECT_SOURCE_DIR}/share/tbc)
  add_custom_command(
    OUTPUT ${folder}/${name}.1 ${folder}/${name} ${folder}/_${name}
           ${folder}/${name}.fish
    COMMAND ${name} --help | $<TARGET_FILE:tb-help> ${name} ${folder}
    DEPENDS ${name} tb-help ${shared}/machines ${shared}/presets
    COMMENT "Generating the man page and completion of ${name}")
  add_custom_target(${name}-manual ALL DEPENDS ${folder}/${name}.1)

  install(TARGETS ${name} DESTINATION bin)
  install(FILES ${folder}/${name}.1 DESTINATION share/man/man1)
  install(FILES ${folder}/${name} DESTINATION share/bash-completion/completions)
  install(FILES ${folder}/_${name} DESTINATION share/zsh/site-functions)
  install(FILES ${folder}/${name}.fish DESTINATION share/fish/vendor_completions.d)
endfunction()

function(tb_install_plugin name)
  install(TARGETS ${name} DESTINATION ${TB_LIBDIR}/tbc)
endfunction()

install(DIRECTORY include share DESTINATION .
  REGEX "/editors/vscode/(node_modules|out|test|.*\\.vsix)$" EXCLUDE)
install(DIRECTORY docs examples DESTINATION ${TB_DOCDIR})
install(FILES LICENSE NOTICES.md README.md DESTINATION ${TB_DOCDIR})
install(CODE "set(TB_DOCDIR ${TB_DOCDIR})" SCRIPT cmake/MendLinks.cmake)

# The licences of what is linked statically, as the versions in use state them.
foreach(package llvm-22-dev libantlr4-runtime-dev libhwloc-dev libflatbuffers-dev)
  install(FILES /usr/share/doc/${package}/copyright OPTIONAL
          DESTINATION ${TB_DOCDIR}/licenses RENAME ${package})
endforeach()
install(FILES /usr/share/common-licenses/Apache-2.0 OPTIONAL
        DESTINATION ${TB_DOCDIR}/licenses)

# For find_package(tbc). The interface only grows, so any later version will do.
set(version_file ${TB_GENERATED_DIR}/tbcConfigVersion.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY AnyNewerVersion)
install(FILES ${version_file} DESTINATION ${TB_LIBDIR}/cmake/tbc)
install(EXPORT tbc FILE tbcConfig.cmake NAMESPACE tbc::
        DESTINATION ${TB_LIBDIR}/cmake/tbc)
