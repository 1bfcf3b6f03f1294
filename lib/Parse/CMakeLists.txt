add_subdirectory(Transfer)

tb_add_library(Parse
  SOURCES
    AstPrinter.cpp
    Comments.cpp
    Parse.cpp
    Script/BuildExpressions.cpp
    Script/BuildLayouts.cpp
    Script/BuildStatements.cpp
    Script/Literals.cpp
    Script/Recovery.cpp
    Script/Strays.cpp
    Script/StreamingParser.cpp
    Script/Tokenizer.cpp
  DEPENDS Basic TransferParse
  LINK tbScriptGrammar)
