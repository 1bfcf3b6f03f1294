//===- Parse.cpp - Text to syntax tree ------------------------------------===//

#include "Parse/Parse.h"

#include "Basic/Diagnostics/Syntax.h"
#include "Parse/Comments.h"
#include "Parse/Script/Recovery.h"
#include "Parse/Script/StreamingParser.h"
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

} // namespace

/// Sets up ANTLR on \p Input, whose objects live as long as \p Read runs.
static void
runParser(SourceRange Input, bool HasLines, DiagnosticEngine &Diags,
          const InputLimits &Limits,
          function_ref<void(StreamingParser &, AstBuilder &)> Read) {
  const StringRef Text = Diags.sources().text(Input);
  const TokenLocator Locate{Input};
  ByteStream Bytes(Text);
  grammar::ScriptLexer Lexer(&Bytes);
  Tokenizer Source(Lexer, Text, HasLines, Limits.ExpressionLength);
  ForgetfulTokenStream Tokens(&Source);
  AstBuilder Builder(Locate, Diags, Limits);
  StreamingParser Parser(Tokens, Builder, Limits.Nesting);
  Parser.setErrorHandler(std::make_shared<StatementRecovery>(
      Locate, Diags, [&] { Parser.finishStatement(); }));
  Parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
      antlr4::atn::PredictionMode::SLL);
  try {
    Read(Parser, Builder);
  } catch (const TooDeep &Deep) {
    Diags.report(Locate.of(Deep.At), diag::err_nested_too_deeply,
                 Limits.Nesting);
  } catch (const TooLong &Long) {
    const uint32_t Begin = Input.Begin + Long.Begin;
    Diags.report({Input.File, Begin, Begin}, diag::err_expression_length_limit,
                 Limits.ExpressionLength);
  } catch (const TooManyErrors &) {
    assert(Diags.hasErrors() && "the limit has been reported");
  }
}

static void beginFile(FileId File, DiagnosticEngine &Diags,
                      const InputLimits &Limits) {
  Diags.setLimit(Limits.Diagnostics);
  warnOfHiddenLineBreaks(File, Diags);
}

ast::File tb::parseLines(FileId File, DiagnosticEngine &Diags,
                         const InputLimits &Limits) {
  beginFile(File, Diags, Limits);
  ast::Block Statements;
  for (ast::ConfigItem &Item : parseConfigFile(File, Diags, Limits)) {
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
  if (Diags.hasStopped())
    return true;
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

ast::File tb::parse(FileId File, DiagnosticEngine &Diags,
                    const InputLimits &Limits) {
  if (Diags.sources().name(File).ends_with_insensitive(".cfg"))
    return parseLines(File, Diags, Limits);

  beginFile(File, Diags, Limits);
  const uint32_t Size = Diags.sources().text(File).size();
  const size_t Before = Diags.diagnostics().size();
  ast::File Tree{File};
  runParser({File, 0, Size}, /*HasLines=*/true, Diags, Limits,
            [&](StreamingParser &Parser, AstBuilder &Builder) {
              Parser.file();
              Tree.Statements = Builder.takeTopLevel();
            });
  Tree.HasErrors = hasSyntaxErrors(Diags, Before, Tree.Statements);
  return Tree;
}

ast::ExprPtr tb::parseExpression(SourceRange Text, DiagnosticEngine &Diags,
                                 const InputLimits &Limits) {
  const size_t Before = Diags.diagnostics().size();
  ast::ExprPtr Tree;
  runParser(Text, /*HasLines=*/false, Diags, Limits,
            [&](StreamingParser &Parser, AstBuilder &Builder) {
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
  Tokenizer Source(Lexer, Text, /*HasLines=*/true);
  for (size_t Type = grammar::ScriptLexer::END; Type != antlr4::Token::EOF;) {
    const std::unique_ptr<antlr4::Token> Next = Source.nextToken();
    const SourceRange Range = Locate.of(Next.get());
    Type = Next->getType();
    Tokens.push_back({kindOf(Type), Range, Sources.text(Range)});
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
