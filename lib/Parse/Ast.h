//===- Ast.h - The syntax tree of a script --------------------------------===//
//
// Plain data. The parser bounds its depth, so a reader may recurse; what is
// flat in the text, such as a long sum or a row of `else if`, is flat here.
//
//===----------------------------------------------------------------------===//

#ifndef TB_PARSE_AST_H
#define TB_PARSE_AST_H

#include "Basic/Source.h"
#include "Parse/Transfer/AST.h"

#include <memory>
#include <variant>

namespace tb::ast {

struct Expr;
struct Stmt;
/// Null only where a comment says that the part is optional.
using ExprPtr = std::unique_ptr<Expr>;
using ExprList = std::vector<ExprPtr>;
using Block = std::vector<Stmt>;

struct Name {
  StringRef Text;
  SourceRange Range;
};

/// `name = value`, in a list where the name or the value may be optional.
struct Named {
  Name Label;
  ExprPtr Value;
};

//===----------------------------------------------------------------------===//
// Expressions
//===----------------------------------------------------------------------===//

enum class UnaryOp : uint8_t { Negate, Plus, Not, Complement };

enum class BinaryOp : uint8_t {
  Multiply,
  Divide,
  Remainder,
  Add,
  Subtract,
  ShiftLeft,
  ShiftRight,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Equal,
  NotEqual,
  BitAnd,
  BitXor,
  BitOr,
  And,
  Or,
  Through,
  Until,
};

/// In the order of the enumerators.
inline constexpr StringRef UnarySpellings[] = {"-", "+", "!", "~"};
inline constexpr StringRef BinarySpellings[] = {
    "*",  "/",  "%",  "+", "-", "<<", ">>", "<",  "<=", ">",
    ">=", "==", "!=", "&", "^", "|",  "&&", "||", "..", "..<"};

inline StringRef spelling(UnaryOp Op) { return UnarySpellings[unsigned(Op)]; }
inline StringRef spelling(BinaryOp Op) { return BinarySpellings[unsigned(Op)]; }

/// With its unit multiplied in. `null` is the monostate.
struct Literal {
  std::variant<std::monostate, bool, int64_t, double> Value;
};

/// `@x`.
struct GeovarUse {
  Name Read;
};

struct String {
  /// Text, or else an Insert, whose Range includes its braces.
  struct Piece {
    SourceRange Range;
    StringRef Text;
    ExprPtr Insert;
  };
  std::vector<Piece> Pieces;
};

struct List {
  ExprList Items;
};

struct Unary {
  UnaryOp Op;
  ExprPtr Operand;
};

/// Each step applies to the result so far: `a * b + c` is a, `* b`, `+ c`.
struct Chain {
  struct Step {
    BinaryOp Op;
    SourceRange OpRange;
    ExprPtr Operand;
  };
  ExprPtr First;
  std::vector<Step> Steps;
};

struct Conditional {
  ExprPtr Condition, Then, Else;
};

struct Member {
  ExprPtr Base;
  Name Field;
};

struct Subscript {
  ExprPtr Base;
  ExprList Indices;
};

struct Call {
  ExprPtr Callee;
  /// Those without a label come first.
  std::vector<Named> Arguments;
};

/// `sum(k in 0..<n: a[k])`.
struct Reduction {
  ExprPtr Callee;
  /// The value, which is what follows `in`, is optional.
  std::vector<Named> Indices;
  ExprPtr Body;
  /// What follows `if`; optional.
  ExprPtr Filter;
};

struct Expr {
  SourceRange Range;
  std::variant<Literal, Name, String, List, Unary, Chain, Conditional, Member,
               Subscript, Call, Reduction, GeovarUse>
      Node;
};

//===----------------------------------------------------------------------===//
// Statements
//===----------------------------------------------------------------------===//

/// A `##` line.
struct Echo {
  StringRef Text;
};

struct Import {
  ExprPtr Path;
};

/// `let` or `param`.
struct Constant {
  bool IsParam = false;
  Name Declared;
  ExprPtr Value;
};

struct Function {
  Name Declared;
  /// The value, which is the default, is optional.
  std::vector<Named> Parameters;
  Block Body;
};

struct Return {
  /// Optional.
  ExprPtr Value;
};

struct For {
  Name Variable;
  ExprPtr Items;
  Block Body;
};

struct If {
  struct Branch {
    ExprPtr Condition;
    Block Body;
  };
  std::vector<Branch> Branches;
  Block Else;
};

struct Assert {
  ExprPtr Condition;
  /// Optional.
  ExprPtr Message;
};

/// A call that stands alone.
struct Perform {
  ExprPtr Value;
};

struct Test {
  ExprPtr Title;
  std::vector<Named> Settings;
  Block Body;
};

struct Transfer {
  ExprPtr Triplet;
  std::vector<Named> Settings;
};

struct Array {
  Name Declared;
  ExprPtr Type;
  ExprList Extents;
  /// Both are optional.
  ExprPtr Where, Initial;
};

struct Link {
  Name Target;
  std::vector<Name> Indices;
  ExprPtr Value;
};

struct Assignment {
  /// Those of `forall`. The value, which is what follows `in`, is optional.
  std::vector<Named> Indices;
  ExprList Destinations;
  ExprPtr Value;
  /// Optional.
  ExprPtr On;
  std::vector<Named> Settings;
};

struct Print {
  ExprList Values;
};

struct Expect {
  ExprPtr Claim;
};

struct Kernel {
  Function Definition;
  /// For each parameter.
  std::vector<bool> IsConst;
};

/// `in` or `out`.
struct Sockets {
  bool IsOut = false;
  /// The value, which is the length of an array of sockets, is optional.
  std::vector<Named> Declared;
};

struct Region {
  Name Declared;
  ExprPtr Tiles;
  Block Body;
};

struct Geovar {
  Name Declared;
  ExprPtr Value;
  /// Optional.
  ExprPtr On;
};

struct Code {
  ExprPtr Launch;
  std::vector<Named> Settings;
};

struct Paint {
  ExprPtr From, Into;
  /// A region, or x and y.
  ExprList Target;
  bool Wraps = false;
  /// Optional.
  ExprPtr On;
  std::vector<Named> Settings;
};

struct Terminal {
  Name Declared;
  ExprPtr Socket;
  /// Both are optional.
  ExprPtr On;
  Name Tag;
};

struct Transport {
  ExprPtr From, Into;
  std::vector<Named> Settings;
};

struct Run {
  ExprPtr Tiles;
  /// Optional.
  ExprPtr Grid;
  std::vector<Named> Settings;
};

struct Stmt {
  SourceRange Range;
  std::variant<TransferLine, Echo, Import, Constant, Function, Return, For, If,
               Assert, Perform, Test, Transfer, Array, Link, Assignment, Print,
               Expect, Kernel, Sockets, Region, Geovar, Code, Paint, Terminal,
               Transport, Run>
      Node;
};

struct File {
  FileId Id = 0;
  Block Statements;
  /// Whether the script has a syntax error. If so, only the transfer lines,
  /// which depend on nothing around them, can be trusted.
  bool HasErrors = false;
};

} // namespace tb::ast

#endif // TB_PARSE_AST_H
