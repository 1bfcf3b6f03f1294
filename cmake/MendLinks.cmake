# Runs after the manual is installed. Its links lead to where the files now are,
# and a link into the source, which is not installed, becomes that file's path.

file(GLOB pages "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/${TB_DOCDIR}/docs/*.md")
foreach(page IN LISTS pages)
  file(READ "${page}" text)
  string(REGEX REPLACE "\\]\\(\\.\\./(include|share)/" "](../../../../\\1/" text "${text}")
  string(REGEX REPLACE "\\[[^][]+\\]\\(\\.\\./(lib/[^)]+)\\)" "`\\1`" text "${text}")
  file(WRITE "${page}" "${text}")
endforeach()
