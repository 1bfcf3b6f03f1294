//===- Facts.h - What evaluation found at each place ----------------------===//

#ifndef TB_LANGUAGESERVER_FACTS_H
#define TB_LANGUAGESERVER_FACTS_H

#include "LanguageServer/Document.h"
#include "Sema/Observer.h"
#include "llvm/ADT/DenseSet.h"

#include <atomic>
#include <map>

namespace tb::server {

/// The first few of many different texts.
struct Samples {
  static constexpr size_t Limit = 16;

  /// The position of \p Text; nothing if it is one too many.
  std::optional<size_t> add(std::string Text);

  std::vector<std::string> Texts;
  bool HasMore = false;
};

/// Of one document. Evaluating it twice adds nothing.
struct Facts {
  struct Place {
    Samples Values;
    /// The transfers or executors that a string stands for.
    Samples Expansion;
    /// Spares a loop the spelling of a constant.
    std::optional<int64_t> LastInteger;
  };
  struct Geovar {
    Samples Values;
    /// For each value.
    std::vector<llvm::DenseSet<std::pair<int64_t, int64_t>>> Tiles;
  };

  /// By the offsets of an expression or of a declared name.
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, Place> Places;
  std::map<std::string, Geovar, std::less<>> Geovars;
  /// For each kernel, its variants and how many tiles run each.
  std::map<std::string, std::map<std::string, size_t>, std::less<>> Variants;
  /// In the order of the text. They are expanded when someone asks.
  std::vector<ast::TransferLine> Lines;
};

class FactRecorder final : public SemaObserver {
public:
  FactRecorder(Facts &Known, bool WithRanks, const std::atomic<bool> &Cancel)
      : Known(Known), WithRanks(WithRanks), Cancel(Cancel) {}

  bool isCancelled() const override { return Cancel; }
  void sawValue(SourceRange Where, const sema::Value &V) override;
  void sawGeovar(ast::Name Name, sema::Point Tile,
                 const sema::Value &V) override;
  void sawTransfers(SourceRange Where, const Test &T,
                    ArrayRef<Statement> Made) override;
  void sawExecutors(SourceRange Where,
                    ArrayRef<Mention<Executor>> Found) override;
  void sawProgram(const Program &Whole);

private:
  /// Null in any other file.
  Facts::Place *placeAt(SourceRange Where);

  Facts &Known;
  bool WithRanks;
  const std::atomic<bool> &Cancel;
};

} // namespace tb::server

#endif // TB_LANGUAGESERVER_FACTS_H
