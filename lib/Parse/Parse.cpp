//===- Parse.cpp - Text to syntax tree ------------------------------------===//

#include "Parse/Parse.h"

#include "Basic/Diagnostics/Syntax.h"
#include "Parse/Script/AstBuilder.h"
#include "Parse/Script/Recovery.h"
#include "Parse/Tokens.h"
#include "Parse/Transfer/Parser.h"

using namespace tb;

namespace {

/// Gives the lexer bytes instead of code points, so that a token's offsets are
/// those of the file.
class ByteStream : public antlr4::ANTLRInputStream {
public:
  explicit ByteStream(StringRef Bytes) {
    _data.assign(Bytes.bytes_begin(), Bytes.bytes_end());
  }
  std::string getText(const antlr4::misc::Interval &Span) override {
    const auto Bytes = _data.substr(Span.a, Span.length());
    return {Bytes.begin(), Bytes.end()};
  }
};

struct TooDeep {
  const antlr4::Token *At;
};

/// Gives up before its recursion can overflow the stack. Every cycle in the
/// grammar goes through an expression or a block.
class BoundedParser : public grammar::ScriptParser {
public:
  using ScriptParser::enterRecursionRule;
  using ScriptParser::ScriptParser;

  void enterRule(antlr4::ParserRuleContext *Rule, size_t State,
                 size_t Index) override {
    if (Index == RuleBlock)
      checkDepth(*Rule);
    ScriptParser::enterRule(Rule, State, Index);
  }
  void enterRecursionRule(antlr4::ParserRuleContext *Rule, size_t State,
                          size_t Index, int Precedence) override {
    checkDepth(*Rule);
    ScriptParser::enterRecursionRule(Rule, State, Index, Precedence);
  }

private:
  void checkDepth(const antlr4::tree::ParseTree &Rule) {
    unsigned Depth = 0;
    for (const auto *Outer = Rule.parent; Outer; Outer = Outer->parent) {
      const size_t Index =
          static_cast<const antlr4::RuleContext *>(Outer)->getRuleIndex();
      Depth += Index == RuleBlock || Index == RuleExpression;
    }
    if (Depth >= MaxSyntaxDepth)
      throw TooDeep{getCurrentToken()};
  }
};

} // namespace

/// Sets up ANTLR on \p Input, whose objects live as long as \p Read runs.
static void runParser(SourceRange Input, bool HasLines, DiagnosticEngine &Diags,
                      function_ref<void(BoundedParser &, AstBuilder &)> Read) {
  const StringRef Text = Diags.sources().text(Input);
  const TokenLocator Locate{Input};
  ByteStream Bytes(Text);
  grammar::ScriptLexer Lexer(&Bytes);
  antlr4::ListTokenSource Source(tokenize(Lexer, Text, HasLines));
  antlr4::CommonTokenStream Tokens(&Source);
  BoundedParser Parser(&Tokens);
  Parser.setErrorHandler(std::make_shared<StatementRecovery>(Locate, Diags));
  Parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
      antlr4::atn::PredictionMode::SLL);
  AstBuilder Builder(Locate, Diags);
  try {
    Read(Parser, Builder);
  } catch (const TooDeep &Deep) {
    Diags.report(Locate.of(Deep.At), diag::err_nested_too_deeply,
                 MaxSyntaxDepth);
  }
}

ast::File tb::parseLines(FileId File, DiagnosticEngine &Diags) {
  ast::Block Statements;
  for (ast::ConfigItem &Item : parseConfigFile(File, Diags)) {
    if (const auto *Echo = std::get_if<ast::ConfigEcho>(&Item)) {
      Statements.push_back(
          {Echo->Range, ast::Echo{Diags.sources().text(Echo->Range)}});
    } else {
      auto &Line = std::get<ast::TransferLine>(Item);
      Statements.push_back({Line.Range, std::move(Line)});
    }
  }
  return {File, std::move(Statements)};
}

/// Whether a syntax error of the script's own has been reported since there
/// were \p Before diagnostics. Those in the transfer lines of \p Statements do
/// not count.
static bool hasSyntaxErrors(const DiagnosticEngine &Diags, size_t Before,
                            ArrayRef<ast::Stmt> Statements) {
  return llvm::any_of(
      llvm::drop_begin(Diags.diagnostics(), Before), [&](const Diagnostic &D) {
        const auto *Around =
            llvm::partition_point(Statements, [&](const ast::Stmt &S) {
              return S.Range.End < D.Range.Begin;
            });
        const bool IsInLine =
            Around != Statements.end() &&
            Around->Range.Begin <= D.Range.Begin &&
            std::holds_alternative<ast::TransferLine>(Around->Node);
        return D.Kind->Level == Severity::Error && !IsInLine;
      });
}

ast::File tb::parse(FileId File, DiagnosticEngine &Diags) {
  if (Diags.sources().name(File).ends_with_insensitive(".cfg"))
    return parseLines(File, Diags);

  const uint32_t Size = Diags.sources().text(File).size();
  const size_t Before = Diags.diagnostics().size();
  ast::File Tree{File};
  runParser({File, 0, Size}, /*HasLines=*/true, Diags,
            [&](BoundedParser &Parser, AstBuilder &Builder) {
              Tree.Statements = Builder.statements(Parser.file()->statement());
            });
  Tree.HasErrors = hasSyntaxErrors(Diags, Before, Tree.Statements);
  return Tree;
}

ast::ExprPtr tb::parseExpression(SourceRange Text, DiagnosticEngine &Diags) {
  const size_t Before = Diags.diagnostics().size();
  ast::ExprPtr Tree;
  runParser(Text, /*HasLines=*/false, Diags,
            [&](BoundedParser &Parser, AstBuilder &Builder) {
              if (auto *Rule = Parser.loneExpression(); !Rule->exception)
                Tree = Builder.expression(Rule->expression());
            });
  return hasSyntaxErrors(Diags, Before, {}) ? nullptr : std::move(Tree);
}

static Token::Kind kindOf(size_t Type) {
  using Lex = grammar::ScriptLexer;
  if (Type >= Lex::ARRAY && Type <= Lex::WITH)
    return Token::Kind::Keyword;
  if (Type > Lex::WITH && Type <= Lex::NAME)
    return Token::Kind::Name;
  switch (Type) {
  case Lex::TEXT:
  case Lex::ESCAPE:
  case Lex::UNCLOSED_STRING:
    return Token::Kind::Text;
  case Lex::INSERT_BEGIN:
  case Lex::INSERT_END:
    return Token::Kind::Insert;
  case Lex::END:
  case antlr4::Token::EOF:
    return Token::Kind::End;
  case Lex::TRANSFER_LINE:
    return Token::Kind::TransferLine;
  default:
    return Token::Kind::Other;
  }
}

std::vector<Token> tb::lex(FileId File, const SourceManager &Sources) {
  const StringRef Text = Sources.text(File);
  const TokenLocator Locate{{File, 0, uint32_t(Text.size())}};
  ByteStream Bytes(Text);
  grammar::ScriptLexer Lexer(&Bytes);
  std::vector<Token> Tokens;
  for (const auto &Next : tokenize(Lexer, Text, /*HasLines=*/true)) {
    const SourceRange Range = Locate.of(Next.get());
    Tokens.push_back({kindOf(Next->getType()), Range, Sources.text(Range)});
  }
  return Tokens;
}

std::vector<std::string> tb::reservedWords() {
  using Lex = grammar::ScriptLexer;
  ByteStream Nothing("");
  const Lex Lexer(&Nothing);
  std::vector<std::string> Words;
  for (size_t Type = Lex::ARRAY; Type <= Lex::WITH; ++Type)
    Words.emplace_back(
        StringRef(Lexer.getVocabulary().getLiteralName(Type)).trim('\''));
  return Words;
}
