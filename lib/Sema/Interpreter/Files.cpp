//===- Files.cpp - The top level of a file, and imports -------------------===//

#include "Basic/Diagnostics/Script.h"
#include "Basic/Text.h"
#include "Parse/Parse.h"
#include "Sema/Interpreter/Interpreter.h"
#include "Sema/Transfer/Transfers.h"
#include "Sema/Values/Wildcards.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace tb;
using namespace tb::sema;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// The one name of a file, however it is reached; \p Path if there is no file.
static std::string identify(StringRef Path) {
  llvm::SmallString<128> Real;
  return (fs::real_path(Path, Real) ? Path : Real.str()).str();
}

Interpreter::Interpreter(Context &Ctx)
    : Ctx(Ctx), Defined(Ctx), Predefined(makePredefinedScope(Ctx)) {}

Program Interpreter::run(const ast::File &Main) && {
  const SourceManager &Sources = Ctx.Diags.sources();
  admitLines(Ctx, Main.Statements);
  if (Main.HasErrors) {
    for (const ast::Stmt &S : Main.Statements)
      if (std::holds_alternative<ast::TransferLine>(S.Node))
        execute(S);
  } else {
    executeFile(Modules[identify(Sources.name(Main.Id))], Main.Statements);
    if (!Ctx.isHalted())
      Defined.reportUnused();
    if (!Ctx.Diags.hasErrors())
      warnOfUnusedRegions();
  }
  if (Result.Tests.empty() && !Ctx.Diags.hasErrors())
    Ctx.fail({Main.Id, 0, 0}, diag::err_no_tests);

  Result.Variants = std::move(Variants).finish();
  Result.Defaults = Ctx.Settings.Defaults;
  for (FileId Id = 1; Id <= Sources.fileCount(); ++Id)
    Result.Files.push_back(Sources.name(Id).str());
  return std::move(Result);
}

void Interpreter::executeFile(Module &File, const ast::Block &Statements) {
  const llvm::SaveAndRestore Outside(Imported, Predefined->makeInner());
  const llvm::SaveAndRestore Inside(Names, Imported->makeInner());
  executeBlock(Statements);
  File.Names = Names;
}

std::vector<std::string> tb::importCandidates(StringRef Name,
                                              StringRef Importer,
                                              const SemaOptions &Settings) {
  const std::string File = Name.str() + (Name.ends_with(".tb") ? "" : ".tb");
  if (path::is_absolute(File))
    return {File};
  std::vector<StringRef> Folders = {path::parent_path(Importer)};
  llvm::append_range(Folders, Settings.ImportFolders);
  if (!Settings.LibraryFolder.empty())
    Folders.emplace_back(Settings.LibraryFolder);

  std::vector<std::string> Candidates;
  for (const StringRef Folder : Folders) {
    llvm::SmallString<128> Candidate(Folder);
    path::append(Candidate, File);
    Candidates.emplace_back(Candidate);
  }
  return Candidates;
}

static std::optional<std::string> findImport(Context &Ctx, StringRef Name,
                                             SourceRange Where) {
  std::vector<std::string> Tried;
  for (const std::string &Candidate : importCandidates(
           Name, Ctx.Diags.sources().name(Where.File), Ctx.Settings)) {
    if (fs::is_regular_file(Candidate))
      return Candidate;
    Tried.push_back("'" + Candidate + "'");
  }
  Ctx.fail(Where, diag::err_import_not_found, Name, joinAsProse(Tried, "or"));
  return std::nullopt;
}

/// Runs a file the first time that it is imported. Null after an error.
const Interpreter::Module *Interpreter::load(StringRef Name,
                                             SourceRange Where) {
  const std::optional<std::string> Path = findImport(Ctx, Name, Where);
  if (!Path)
    return nullptr;
  const auto [Entry, IsNew] = Modules.try_emplace(identify(*Path));
  Module &File = Entry->second;
  if (!IsNew && !File.Names)
    Ctx.fail(Where, diag::err_import_cycle, *Path);
  if (!IsNew)
    return File.Names ? &File : nullptr;

  Expected<FileId> Id = Ctx.Diags.sources().load(*Path, Ctx.Limits.FileSize);
  if (!Id) {
    Ctx.fail(Where, diag::err_unreadable_file, toString(Id.takeError()));
    return nullptr;
  }
  const OnTrail Step(Ctx, {TrailStep::Kind::Import, Where});
  File.Tree = parse(*Id, Ctx.Diags, Ctx.Limits);
  if (File.Tree.HasErrors)
    return nullptr;
  const llvm::SaveAndRestore DeclarationsOnly(IsImporting, true);
  executeFile(File, File.Tree.Statements);
  return &File;
}

bool Interpreter::execute(const ast::Import &S, SourceRange) {
  const Value Path = evaluate(*S.Path);
  const auto *Name = Ctx.require<MappedText>(Path, "a path");
  const Module *File = Name ? load(Name->text(), Path.Written) : nullptr;
  if (!File) {
    // Every name that the file declares would be reported as unknown.
    Ctx.halt();
    return false;
  }
  bool IsSound = true;
  for (const auto &[Text, New] : File->Names->bindings()) {
    const Scope::Binding *Earlier =
        Imported->declare({Text, New.Declared}, New.Content);
    if (Earlier && Earlier->Declared != New.Declared) {
      Ctx.Diags.report(Path.Written, diag::err_imported_twice, Text)
          .note(Earlier->Declared, diag::note_declared_here, Text);
      IsSound = false;
    }
  }
  return IsSound;
}

void Interpreter::addTest(Test Finished) {
  Finished.Echoes = std::exchange(Result.LastEchoes, {});
  Result.Tests.push_back(std::move(Finished));
}

bool Interpreter::execute(const ast::Echo &S, SourceRange) {
  if (!IsImporting)
    Result.LastEchoes.push_back(S.Text.str());
  return true;
}

bool Interpreter::execute(const ast::TransferLine &S, SourceRange) {
  if (IsImporting)
    return true;
  std::optional<Test> Line = analyzeTransferLine(
      S, Ctx.Settings.Defaults, Ctx.Target, Ctx.Limits, Ctx.Diags);
  if (Line)
    addTest(std::move(*Line));
  return Line.has_value();
}
