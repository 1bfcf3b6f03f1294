//===- Recovery.h - Words syntax errors and skips past them ---------------===//

#ifndef TB_PARSE_SCRIPT_RECOVERY_H
#define TB_PARSE_SCRIPT_RECOVERY_H

#include "Basic/Diagnostic.h"
#include "Parse/Script/Strays.h"
#include "Parse/Script/Tokenizer.h"

namespace tb {

/// Thrown between statements once the diagnostics have stopped.
struct TooManyErrors {};

/// Reports the first mistake of a statement and resumes at the next statement.
/// ANTLR's own strategy guesses at missing tokens, and a wrong guess reports
/// one cause many times. A statement that failed has its `exception` set.
class StatementRecovery : public antlr4::DefaultErrorStrategy {
public:
  /// \p BetweenStatements is called before and after each one.
  StatementRecovery(TokenLocator Locate, DiagnosticEngine &Diags,
                    std::function<void()> BetweenStatements)
      : Locate(Locate), Diags(Diags), Strays(Diags),
        BetweenStatements(std::move(BetweenStatements)) {}

  void reportError(antlr4::Parser *Parser,
                   const antlr4::RecognitionException &Mistake) override;
  void recover(antlr4::Parser *Parser, std::exception_ptr Mistake) override;
  antlr4::Token *recoverInline(antlr4::Parser *Parser) override;
  void sync(antlr4::Parser *Parser) override;

private:
  void reportUnexpected(antlr4::Parser &Parser, const antlr4::Token &Found,
                        const antlr4::misc::IntervalSet &Wanted);
  std::string describeFound(const antlr4::Token &Found) const;
  void skipStatement(antlr4::Parser &Parser);

  TokenLocator Locate;
  DiagnosticEngine &Diags;
  StrayReporter Strays;
  std::function<void()> BetweenStatements;
  /// Whether a mistake that has been reported is on its way to its statement.
  bool IsUnwinding = false;
};

} // namespace tb

#endif // TB_PARSE_SCRIPT_RECOVERY_H
