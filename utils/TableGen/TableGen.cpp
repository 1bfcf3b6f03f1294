//===- TableGen.cpp - Turns the .td tables into C++ -----------------------===//
//
// One generic back end prints any table as designated initialisers, so that a
// new table or column needs no change here. Diagnostics have their own, which
// makes a constant of each: with one shared enum, every new message would
// rebuild the whole compiler.
//
//===----------------------------------------------------------------------===//

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Main.h"
#include "llvm/TableGen/Record.h"
#include "llvm/TableGen/TableGenBackend.h"

#include <set>

using namespace llvm;

static cl::opt<std::string> RowClass("class",
                                     cl::desc("The class of the rows"));

static std::vector<const Record *> inSourceOrder(const RecordKeeper &Records,
                                                 StringRef Class) {
  std::vector<const Record *> Rows = Records.getAllDerivedDefinitions(Class);
  sort(Rows, LessRecordByID());
  return Rows;
}

static void printValue(raw_ostream &OS, const Init &Value, const Record &Row) {
  if (const auto *Bit = dyn_cast<BitInit>(&Value)) {
    OS << (Bit->getValue() ? "true" : "false");
  } else if (const auto *Integer = dyn_cast<IntInit>(&Value)) {
    OS << Integer->getValue();
  } else if (const auto *Text = dyn_cast<StringInit>(&Value)) {
    OS << '"';
    OS.write_escaped(Text->getValue()) << '"';
  } else if (const auto *Def = dyn_cast<DefInit>(&Value)) {
    // A reference to another row is an enumerator named after its class.
    const Record &Target = *Def->getDef();
    OS << Target.getDirectSuperClasses().front().first->getName()
       << "::" << Target.getName();
  } else {
    PrintFatalError(&Row, "no C++ form for '" + Value.getAsString() + "'");
  }
}

static void emitEnumerators(const RecordKeeper &Records, raw_ostream &OS) {
  for (const Record *Row : inSourceOrder(Records, RowClass))
    OS << Row->getName() << ",\n";
}

static void emitRows(const RecordKeeper &Records, raw_ostream &OS) {
  for (const Record *Row : inSourceOrder(Records, RowClass)) {
    OS << '{';
    for (const RecordVal &Column : Row->getValues()) {
      OS << '.' << Column.getName() << " = ";
      printValue(OS, *Column.getValue(), *Row);
      OS << ", ";
    }
    OS << "},\n";
  }
}

/// `err_no_such_gpu` is known to users as `no-such-gpu`.
static std::string publicName(const Record &Diagnostic) {
  std::string Name = Diagnostic.getName().split('_').second.str();
  replace(Name, '_', '-');
  return Name;
}

static void emitDiagnostics(const RecordKeeper &Records, raw_ostream &OS) {
  const std::vector<const Record *> Rows = inSourceOrder(Records, "Diagnostic");
  std::set<std::string> Names;
  OS << "#ifdef GET_LIST\n";
  for (const Record *Row : Rows)
    OS << "&diag::" << Row->getName() << ",\n";
  OS << "#undef GET_LIST\n#else\n";
  for (const Record *Row : Rows) {
    if (!Names.insert(publicName(*Row)).second)
      PrintFatalError(Row, "another diagnostic is named " + publicName(*Row));
    OS << "inline constexpr DiagnosticKind " << Row->getName()
       << "{Severity::" << Row->getValueAsString("Severity") << ", \""
       << publicName(*Row) << "\", ";
    printValue(OS, *Row->getValueInit("Text"), *Row);
    OS << "};\n";
  }
  OS << "#endif\n";
}

static TableGen::Emitter::Opt
    GenEnumerators("gen-enumerators", emitEnumerators,
                   "The names of the rows of one table");
static TableGen::Emitter::Opt GenRows("gen-rows", emitRows,
                                      "The rows of one table");
static TableGen::Emitter::Opt GenDiagnostics("gen-diagnostics", emitDiagnostics,
                                             "A constant for each diagnostic");

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::ParseCommandLineOptions(Argc, Argv);
  return TableGenMain(Argv[0], MultiFileTableGenMainFn(nullptr));
}
