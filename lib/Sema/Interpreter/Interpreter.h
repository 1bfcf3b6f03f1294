//===- Interpreter.h - Runs a script at compile time ----------------------===//
//
// Walks the syntax tree, unrolling loops and expanding calls, and hands the
// statements that it meets to the TestBuilder of the current test. It holds the
// control flow; what values mean is in Values, and what makes a test in Tests.
//
//===----------------------------------------------------------------------===//

#ifndef TB_SEMA_INTERPRETER_INTERPRETER_H
#define TB_SEMA_INTERPRETER_INTERPRETER_H

#include "Sema/Interpreter/Parameters.h"
#include "Sema/Layout/Variants.h"
#include "Sema/Tests/TestBuilder.h"
#include "Sema/Values/Builtins.h"
#include "Sema/Values/Scope.h"
#include "llvm/ADT/DenseSet.h"

namespace tb::sema {

class LayoutRun;

/// What a launch parameter cannot decide, in the order of the diagnostic.
enum class LaunchUse : uint8_t { Statements, Type, Operands, Shape };

class Interpreter {
public:
  explicit Interpreter(Context &Ctx);

  Program run(const ast::File &Main) &&;

private:
  friend class LayoutRun;

  struct Module {
    ast::File Tree;
    /// Null until the file has run to its end.
    Scope::Ptr Names;
  };

  /// A declaration of a region with code or a transport.
  struct RegionUse {
    StringRef Name;
    bool LacksCode;
    bool IsRun = false;
  };

  /// Counts a step and a level of nesting. False once evaluation has halted.
  bool descend(SourceRange Where);

  // Expressions.cpp. A mistake gives Invalid.
  Value evaluate(const ast::Expr &E);
  std::optional<Value> evaluateIfGiven(const ast::ExprPtr &E);
  std::vector<Value> evaluateAll(const ast::ExprList &List);
  std::optional<bool> evaluateCondition(const ast::Expr &E);
  Value evaluateChain(const ast::Expr &First, ArrayRef<ast::Chain::Step> Steps);
  Value evaluate(const ast::Literal &E, SourceRange Where);
  Value evaluate(const ast::Name &E, SourceRange Where);
  Value evaluate(const ast::String &E, SourceRange Where);
  Value evaluate(const ast::List &E, SourceRange Where);
  Value evaluate(const ast::Unary &E, SourceRange Where);
  Value evaluate(const ast::Chain &E, SourceRange Where);
  Value evaluate(const ast::Conditional &E, SourceRange Where);
  Value evaluate(const ast::Member &E, SourceRange Where);
  Value evaluate(const ast::Subscript &E, SourceRange Where);

  // Calls.cpp
  Value evaluate(const ast::Call &E, SourceRange Where);
  Value evaluate(const ast::Reduction &E, SourceRange Where);
  Value call(const Closure &Callee, MutableArrayRef<Argument> Given,
             SourceRange Where, bool IsKernel = false);
  /// False if one is Invalid.
  bool evaluateArguments(const ast::Call &E,
                         llvm::SmallVectorImpl<Argument> &Given);
  Value evaluateContraction(const ast::Reduction &E, SourceRange Where);
  /// Gives \p Total the body of \p E for each combination of \p Indices.
  template <typename Collector>
  bool reduceOver(ArrayRef<ast::Named> Indices, const ast::Reduction &E,
                  Collector &Total);

  // Statements.cpp. Each returns false after a mistake.
  bool execute(const ast::Stmt &S);
  /// In the current scope.
  bool executeBlock(const ast::Block &Body);
  bool executeInNewScope(const ast::Block &Body);
  /// Stops at the first \p Round that fails, which sees \p Variable.
  bool forEach(ast::Name Variable, const Value &Items,
               function_ref<bool()> Round);
  bool declare(ast::Name Name, Value Content);
  bool skipUnknownCode();
  /// The current scope, which from now on lives as long as the interpreter.
  const Scope *captureScope(SourceRange Where);
  bool executeBranches(ArrayRef<ast::If::Branch> Branches,
                       const ast::Block &Else);
  bool execute(const ast::Constant &S, SourceRange Where);
  bool execute(const ast::Function &S, SourceRange Where);
  bool execute(const ast::Return &S, SourceRange Where);
  bool execute(const ast::For &S, SourceRange Where);
  bool execute(const ast::If &S, SourceRange Where);
  bool execute(const ast::Assert &S, SourceRange Where);
  bool execute(const ast::Perform &S, SourceRange Where);

  // Files.cpp
  void executeFile(Module &File, const ast::Block &Statements);
  const Module *load(StringRef Name, SourceRange Where);
  void addTest(Test Finished);
  bool execute(const ast::Import &S, SourceRange Where);
  bool execute(const ast::Echo &S, SourceRange Where);
  bool execute(const ast::TransferLine &S, SourceRange Where);

  // TestStatements.cpp
  /// Null after reporting that no statement of a test may stand at \p Where.
  TestBuilder *requireTest(SourceRange Where);
  /// Likewise for a statement that a kernel may hold too.
  TestBuilder *requireTestOrKernel(SourceRange Where);
  bool evaluateSettings(ArrayRef<ast::Named> List, OptionScope On,
                        Options &Settings);
  bool declareIndices(ArrayRef<ast::Named> List,
                      llvm::SmallVectorImpl<ForallIndex> &Indices);
  bool tabulate(ArrayRef<ast::Name> Indices, ArrayRef<int64_t> Shape,
                function_ref<bool()> Element);
  /// The first indices of a formula get the values \p Lead.
  std::optional<std::vector<uint8_t>> evaluateLink(const ast::Link &S,
                                                   const Buffer &Target,
                                                   ArrayRef<int64_t> Lead = {});
  void warnIfNameIsTaken(const Test &Finished, SourceRange Title);
  bool execute(const ast::Test &S, SourceRange Where);
  bool execute(const ast::Transfer &S, SourceRange Where);
  bool execute(const ast::Array &S, SourceRange Where);
  bool execute(const ast::Link &S, SourceRange Where);
  bool execute(const ast::Assignment &S, SourceRange Where);
  bool execute(const ast::Print &S, SourceRange Where);
  bool execute(const ast::Expect &S, SourceRange Where);

  // LayoutStatements.cpp
  bool isInKernel() const;
  Value evaluate(const ast::GeovarUse &E, SourceRange Where);
  /// What stands before a dot.
  Value evaluateOwner(const ast::Expr &E);
  Value evaluatePath(const Value &Base, ast::Name Field, SourceRange Where);
  bool evaluateSettings(ArrayRef<ast::Named> List, bool TakesVia,
                        RouteSettings &Settings);
  template <typename Node>
  bool attach(std::vector<Attached<Node>> Attachments::*Kind, const Node &S,
              SourceRange Where, const ast::ExprPtr &On = nullptr);
  bool attachLink(const ast::Link &S, SourceRange Where);
  void markAsRun(const Region &R, llvm::DenseSet<const Region *> &Seen);
  void warnOfUnusedRegions();
  bool execute(const ast::Kernel &S, SourceRange Where);
  bool execute(const ast::Sockets &S, SourceRange Where);
  bool execute(const ast::Region &S, SourceRange Where);
  bool execute(const ast::Geovar &S, SourceRange Where);
  bool execute(const ast::Code &S, SourceRange Where);
  bool execute(const ast::Paint &S, SourceRange Where);
  bool execute(const ast::Terminal &S, SourceRange Where);
  bool execute(const ast::Transport &S, SourceRange Where);
  bool execute(const ast::Run &S, SourceRange Where);

  // LaunchParameters.cpp
  /// Reports that \p V, which depends on a launch parameter, is put to \p Use.
  Invalid rejectLaunch(const Value &V, LaunchUse Use);
  /// Runs \p Action, in which \p Decider chooses among the blocks \p Decided.
  bool executeUnder(const Value &Decider, ArrayRef<const ast::Block *> Decided,
                    function_ref<bool()> Action);
  /// \p V, which \p Decider has chosen.
  Value decidedBy(const Value &Decider, Value V);
  Value evaluateOption(ast::Name Name, const ast::Expr &E);

  Context &Ctx;
  Definitions Defined;
  Program Result;

  Scope::Ptr Predefined;
  /// Around the top level of the current file, which may therefore reuse a
  /// name.
  Scope::Ptr Imported;
  Scope::Ptr Names;
  /// The scopes that functions were declared in. A closure cannot own its
  /// scope, which holds the closure.
  std::vector<Scope::Ptr> Captured;
  /// By their real paths.
  std::map<std::string, Module> Modules;

  /// How many tests have each name and number of bytes.
  std::map<std::pair<std::string, uint64_t>, unsigned> TestNames;

  /// Null outside a test.
  TestBuilder *Current = nullptr;
  /// Null outside the block of a region.
  Attachments *Attaching = nullptr;
  /// The `run` of the current test, and unless it has failed, what it made.
  std::optional<SourceRange> RunAt;
  std::shared_ptr<LayoutRun> Running;
  VariantTable Variants;
  std::map<SourceRange, RegionUse> RegionUses;
  /// A launch parameter in the parts of the current expression so far.
  LaunchId Influence = 0;
  /// The condition that led here, if it depends on a launch parameter.
  Value Control;
  /// Set from a `return` until its call ends.
  std::optional<Value> Returned;
  int64_t Depth = 0;
  int64_t CallDepth = 0;
  /// Those of the `forall` and the contractions that are being evaluated.
  size_t OpenIndices = 0;
  bool IsImporting = false;
  /// In a `forall` or `link`, which is evaluated for its value alone.
  bool IsInFormula = false;
};

} // namespace tb::sema

#endif // TB_SEMA_INTERPRETER_INTERPRETER_H
