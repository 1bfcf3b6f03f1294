//===- Analyzer.cpp - Analyses documents on its own thread ----------------===//

#include "LanguageServer/Analyzer.h"

using namespace tb;
using namespace tb::server;

Analyzer::Analyzer(Listener Publish)
    : Publish(std::move(Publish)), Worker([this] { work(); }) {}

Analyzer::~Analyzer() {
  {
    const std::scoped_lock Guard(Lock);
    IsInterrupted = IsStopping = true;
  }
  Changed.notify_all();
  Worker.join();
}

void Analyzer::drop(const lsp::URIForFile &Uri) {
  llvm::erase_if(Pending, [&](const Job &J) { return J.Doc->Uri == Uri; });
  Finished.erase(Uri);
  IsInterrupted = true;
}

void Analyzer::submit(std::shared_ptr<const Document> Doc,
                      std::shared_ptr<const Settings> With) {
  const std::scoped_lock Guard(Lock);
  drop(Doc->Uri);
  Pending.push_back({std::move(Doc), std::move(With)});
  Changed.notify_all();
}

void Analyzer::forget(const lsp::URIForFile &Uri) {
  const std::scoped_lock Guard(Lock);
  drop(Uri);
}

std::shared_ptr<const Analysis>
Analyzer::await(const lsp::URIForFile &Uri,
                std::chrono::milliseconds Patience) {
  std::unique_lock Guard(Lock);
  return Changed.wait_for(Guard, Patience,
                          [&] { return Finished.contains(Uri); })
             ? Finished[Uri]
             : nullptr;
}

void Analyzer::work() {
  std::unique_lock Guard(Lock);
  while (true) {
    Changed.wait(Guard, [&] { return IsStopping || !Pending.empty(); });
    if (IsStopping)
      return;
    const Job Next = Pending.back();
    IsInterrupted = false;
    Guard.unlock();
    const auto Result = std::make_shared<const Analysis>(
        analyzeDocument(*Next.Doc, *Next.With, IsInterrupted));
    Guard.lock();
    if (IsInterrupted)
      continue;
    Pending.pop_back();
    Finished[Next.Doc->Uri] = Result;
    Publish(*Next.Doc, *Result);
    Changed.notify_all();
  }
}
