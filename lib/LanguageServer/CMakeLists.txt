tb_add_library(LanguageServer
  SOURCES
    Analysis.cpp
    Analyzer.cpp
    Completion.cpp
    Damage.cpp
    Document.cpp
    Facts.cpp
    Findings.cpp
    Hover.cpp
    MessageReader.cpp
    Names.cpp
    Navigation.cpp
    Outline.cpp
    Server.cpp
    Settings.cpp
    WithClause.cpp
  DEPENDS Sema
  LINK LLVMSupportLSP Threads::Threads)
