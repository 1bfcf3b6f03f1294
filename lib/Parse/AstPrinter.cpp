//===- AstPrinter.cpp - The text of --emit=ast ----------------------------===//

#include "Parse/AstPrinter.h"

#include "Basic/ElementType.h"
#include "llvm/ADT/StringExtras.h"

using namespace tb;
using namespace tb::ast;

namespace {

class Printer {
public:
  Printer(raw_ostream &OS, const SourceManager &Sources)
      : OS(OS), Sources(Sources) {}

  void statements(const Block &Body) {
    for (const Stmt &S : Body) {
      OS.indent(Indent);
      std::visit([&](const auto &Node) { print(Node); }, S.Node);
      if (!std::holds_alternative<TransferLine>(S.Node))
        OS << '\n';
    }
  }

private:
  template <typename... Ts> void write(const Ts &...Parts) {
    (print(Parts), ...);
  }
  /// \p Part, after \p Lead, unless it was left out.
  void clause(const char *Lead, const ExprPtr &Part) {
    if (Part)
      write(Lead, Part);
  }
  void settings(const std::vector<Named> &List) {
    if (!List.empty())
      write(" with ", List);
  }
  void indices(const std::vector<Named> &List, const ExprPtr &Filter = {}) {
    llvm::interleaveComma(List, OS, [&](const Named &Index) {
      print(Index.Label);
      clause(" in ", Index.Value);
    });
    clause(" if ", Filter);
    OS << ": ";
  }

  void print(const char *Text) { OS << Text; }
  void print(StringRef Text) { OS << Text; }
  void print(const Name &N) { OS << N.Text; }
  void print(const Named &N) {
    print(N.Label);
    clause(N.Label.Text.empty() ? "" : " = ", N.Value);
  }
  template <typename T> void print(const std::vector<T> &List) {
    llvm::interleaveComma(List, OS, [&](const T &Item) { this->print(Item); });
  }
  void print(const ExprPtr &E) {
    std::visit([&](const auto &Node) { print(Node); }, E->Node);
  }
  void print(const Block &Body) {
    OS << " {\n";
    Indent += 2;
    statements(Body);
    Indent -= 2;
    OS.indent(Indent) << '}';
  }

  void print(const Literal &L) {
    if (const auto *Truth = std::get_if<bool>(&L.Value))
      OS << (*Truth ? "true" : "false");
    else if (const auto *Integer = std::get_if<int64_t>(&L.Value))
      OS << *Integer;
    else if (const auto *Float = std::get_if<double>(&L.Value))
      write("float(",
            formatElement(ElementType::F64, std::bit_cast<ElementBits>(*Float)),
            ")");
    else
      OS << "null";
  }
  void print(const String &S) {
    OS << '"';
    for (const String::Piece &Piece : S.Pieces) {
      if (Piece.Insert)
        write("{", Piece.Insert, "}");
      else
        OS << Sources.text(Piece.Range);
    }
    OS << '"';
  }
  void print(const Chain &C) {
    OS << std::string(C.Steps.size(), '(');
    print(C.First);
    for (const Chain::Step &Step : C.Steps)
      write(" ", spelling(Step.Op), " ", Step.Operand, ")");
  }
  void print(const GeovarUse &G) { write("@", G.Read); }
  void print(const List &L) { write("[", L.Items, "]"); }
  void print(const Unary &U) { write("(", spelling(U.Op), U.Operand, ")"); }
  void print(const Conditional &C) {
    write("(", C.Condition, " ? ", C.Then, " : ", C.Else, ")");
  }
  void print(const Member &M) { write(M.Base, ".", M.Field); }
  void print(const Subscript &S) { write(S.Base, "[", S.Indices, "]"); }
  void print(const Call &C) { write(C.Callee, "(", C.Arguments, ")"); }
  void print(const Reduction &R) {
    write(R.Callee, "(");
    indices(R.Indices, R.Filter);
    write(R.Body, ")");
  }

  void print(const TransferLine &Line) { ast::print(OS, Line); }
  void print(const Echo &E) { OS << E.Text; }
  void print(const Import &I) { write("import ", I.Path); }
  void print(const Constant &C) {
    write(C.IsParam ? "param " : "let ", C.Declared, " = ", C.Value);
  }
  void print(const Function &F) {
    write("fn ", F.Declared, "(", F.Parameters, ")", F.Body);
  }
  void print(const Return &R) {
    OS << "return";
    clause(" ", R.Value);
  }
  void print(const For &F) {
    write("for ", F.Variable, " in ", F.Items, F.Body);
  }
  void print(const If &I) {
    llvm::interleave(
        I.Branches, OS,
        [&](const If::Branch &B) { write("if ", B.Condition, B.Body); },
        " else ");
    if (!I.Else.empty())
      write(" else", I.Else);
  }
  void print(const Assert &A) {
    write("assert ", A.Condition);
    clause(", ", A.Message);
  }
  void print(const Perform &P) { print(P.Value); }
  void print(const Test &T) {
    write("test ", T.Title);
    settings(T.Settings);
    print(T.Body);
  }
  void print(const Transfer &T) {
    write("transfer ", T.Triplet);
    settings(T.Settings);
  }
  void print(const Array &A) {
    write("array ", A.Declared, ": ", A.Type, "[", A.Extents, "]");
    clause(" in ", A.Where);
    clause(" = ", A.Initial);
  }
  void print(const Link &L) {
    write("link ", L.Target);
    if (!L.Indices.empty())
      write("[", L.Indices, "]");
    write(" = ", L.Value);
  }
  void print(const Assignment &A) {
    if (!A.Indices.empty()) {
      OS << "forall ";
      indices(A.Indices);
    }
    write(A.Destinations, " = ", A.Value);
    clause(" on ", A.On);
    settings(A.Settings);
  }
  void print(const Print &P) { write("print ", P.Values); }
  void print(const Expect &E) { write("expect ", E.Claim); }

  void print(const Kernel &K) {
    write("kernel ", K.Definition.Declared, "(");
    llvm::ListSeparator Comma;
    for (const auto &[Index, Parameter] :
         llvm::enumerate(K.Definition.Parameters))
      write(StringRef(Comma), K.IsConst[Index] ? "const " : "", Parameter);
    write(")", K.Definition.Body);
  }
  void print(const Sockets &S) {
    OS << (S.IsOut ? "out " : "in ");
    llvm::interleaveComma(S.Declared, OS, [&](const Named &Socket) {
      print(Socket.Label);
      if (Socket.Value)
        write("[", Socket.Value, "]");
    });
  }
  void print(const Region &R) {
    write("region ", R.Declared, " = ", R.Tiles);
    if (!R.Body.empty())
      print(R.Body);
  }
  void print(const Geovar &G) {
    write("geovar ", G.Declared, " = ", G.Value);
    clause(" on ", G.On);
  }
  void print(const Code &C) {
    write("code ", C.Launch);
    settings(C.Settings);
  }
  void print(const Paint &P) {
    write("paint ", P.From, " -> ", P.Into, " to (", P.Target,
          P.Wraps ? ") wrap" : ")");
    clause(" on ", P.On);
    settings(P.Settings);
  }
  void print(const Terminal &T) {
    write("terminal ", T.Declared, " = ", T.Socket);
    clause(" on ", T.On);
    if (!T.Tag.Text.empty())
      write(" tag ", T.Tag);
  }
  void print(const Transport &T) {
    write("transport ", T.From, " -> ", T.Into);
    settings(T.Settings);
  }
  void print(const Run &R) {
    write("run ", R.Tiles);
    clause(" on ", R.Grid);
    settings(R.Settings);
  }

  raw_ostream &OS;
  const SourceManager &Sources;
  unsigned Indent = 0;
};

} // namespace

void tb::printAst(raw_ostream &OS, const File &File,
                  const SourceManager &Sources) {
  Printer(OS, Sources).statements(File.Statements);
}
