add_subdirectory(tbc)
add_subdirectory(tbrun)
add_subdirectory(tbbench)
add_subdirectory(tb-lsp)
