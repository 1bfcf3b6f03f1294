# Each grammar becomes a static library, which only lib/Parse links.

find_program(ANTLR_GENERATOR antlr4 REQUIRED)
find_path(ANTLR_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(ANTLR_RUNTIME NAMES libantlr4-runtime.a antlr4-runtime REQUIRED)
find_library(ANTLR_LIBRARY antlr4-runtime REQUIRED)
tb_static_in_programs(antlr ${ANTLR_RUNTIME} ${ANTLR_LIBRARY})

# tb_add_grammar(Name) builds NameLexer.g4 and NameParser.g4 into tbNameGrammar.
# Its classes are in tb::grammar, and its headers are "Grammar/NameParser.h" and
# "Grammar/NameLexer.h". Further arguments go to the generator.
function(tb_add_grammar name)
  set(folder ${TB_GENERATED_DIR}/Grammar)
  set(lexer ${folder}/${name}Lexer)
  set(parser ${folder}/${name}Parser)
  add_custom_command(
    OUTPUT ${lexer}.cpp ${lexer}.h ${parser}.cpp ${parser}.h
    COMMAND ${ANTLR_GENERATOR} -Dlanguage=Cpp -Werror -no-listener ${ARGN}
            -package tb::grammar -o ${folder} ${name}Lexer.g4 ${name}Parser.g4
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${name}Lexer.g4 ${name}Parser.g4
    COMMENT "Generating the ${name} lexer and parser")

  set(target tb${name}Grammar)
  add_library(${target} STATIC ${lexer}.cpp ${parser}.cpp)
  target_include_directories(${target} SYSTEM PUBLIC ${ANTLR_INCLUDE_DIR})
  target_link_libraries(${target} PUBLIC ${antlr} Threads::Threads)
  # Generators before 4.10 put u8"" literals into std::string.
  target_compile_options(${target} PRIVATE -w -fno-char8_t)
endfunction()

tb_add_grammar(Transfer)
tb_add_grammar(Script)
