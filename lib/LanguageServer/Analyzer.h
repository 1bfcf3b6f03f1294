//===- Analyzer.h - Analyses documents on a thread of its own -------------===//
//
// The newest edit always comes first: it interrupts whatever is running, so a
// script that takes long delays neither its own next version nor another file.
//
//===----------------------------------------------------------------------===//

#ifndef TB_LANGUAGESERVER_ANALYZER_H
#define TB_LANGUAGESERVER_ANALYZER_H

#include "LanguageServer/Analysis.h"

#include <condition_variable>
#include <thread>

namespace tb::server {

class Analyzer {
public:
  /// Is called on the analyzer's thread, never for a version that has been
  /// replaced or forgotten.
  using Listener = std::function<void(const Document &, const Analysis &)>;

  explicit Analyzer(Listener Publish);
  ~Analyzer();

  /// Replaces any earlier version of the same file.
  void submit(std::shared_ptr<const Document> Doc,
              std::shared_ptr<const Settings> With);
  void forget(const lsp::URIForFile &Uri);
  /// That of the last version; null if it is not done within \p Patience.
  std::shared_ptr<const Analysis> await(const lsp::URIForFile &Uri,
                                        std::chrono::milliseconds Patience);

private:
  struct Job {
    std::shared_ptr<const Document> Doc;
    std::shared_ptr<const Settings> With;
  };

  void work();
  /// The caller holds the lock.
  void drop(const lsp::URIForFile &Uri);

  Listener Publish;
  std::mutex Lock;
  std::condition_variable Changed;
  /// The last is next, and stays here while it runs.
  std::vector<Job> Pending;
  std::map<lsp::URIForFile, std::shared_ptr<const Analysis>> Finished;
  std::atomic<bool> IsInterrupted = false;
  bool IsStopping = false;
  std::thread Worker;
};

} // namespace tb::server

#endif // TB_LANGUAGESERVER_ANALYZER_H
