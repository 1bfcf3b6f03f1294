//===- Crew.cpp - The threads that fill and compare large buffers ---------===//

#include "Reference/Crew.h"

#include "Reference/Column.h"

#include <atomic>

using namespace tb;

/// The elements that are worth waking a thread for.
static constexpr int64_t Portion = 32 * ColumnLength;
static constexpr unsigned MaxThreads = 16;

void Crew::share(Span Elements, function_ref<void(Span)> Work) {
  std::atomic<int64_t> Next = Elements.Begin;
  const auto TakePortions = [&] {
    for (int64_t Begin = 0; (Begin = Next.fetch_add(Portion)) < Elements.End;)
      forEachSlice(Span{Begin, std::min(Begin + Portion, Elements.End)},
                   ColumnLength, Work);
  };
  if (Elements.size() < 2 * Portion)
    return TakePortions();

  const unsigned Threads =
      std::min(llvm::hardware_concurrency().compute_thread_count(), MaxThreads);
  if (!Helpers)
    Helpers.emplace(llvm::hardware_concurrency(Threads));
  for (int64_t Busy = 1; Busy < Threads && Busy < Elements.size() / Portion;
       ++Busy)
    Helpers->async(TakePortions);
  TakePortions();
  Helpers->wait();
}
