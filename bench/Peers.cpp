//===- Peers.cpp - The plain code that the benchmark compares with --------===//
//
// Each command prints one number, the median seconds of its iterations:
//
//   tb-peers loop SOURCES DESTINATIONS BYTES THREADS ITERATIONS
//   tb-peers memcpy BYTES ITERATIONS
//   tb-peers spawn THREADS ITERATIONS
//
//===----------------------------------------------------------------------===//

#include "Peers.h"

#include "llvm/ADT/StringExtras.h"

#include <cstring>
#include <thread>

using namespace tb;

/// What a CPU executor does if it is written the obvious way.
static void plainLoop(ArrayRef<float *> Sources, ArrayRef<float *> Destinations,
                      size_t Begin, size_t End) {
  const size_t Bytes = (End - Begin) * sizeof(float);
  if (Sources.size() <= 1 && !Destinations.empty()) {
    for (float *Destination : Destinations)
      if (Sources.empty())
        std::memset(Destination + Begin, 1, Bytes);
      else
        std::memcpy(Destination + Begin, Sources[0] + Begin, Bytes);
    return;
  }
  for (size_t Element = Begin; Element < End; ++Element) {
    float Sum = 0;
    for (const float *Source : Sources)
      Sum += Source[Element];
    // Without a use, a loop that only reads is optimised away.
    if (Destinations.empty())
      asm volatile("" : : "r"(Sum));
    for (float *Destination : Destinations)
      Destination[Element] = Sum;
  }
}

/// The median time to create \p Count threads that run \p Work, and join them.
static double timeThreads(size_t Count, size_t Iterations,
                          function_ref<void(size_t)> Work) {
  std::vector<std::thread> Threads(Count);
  return medianSeconds(Iterations, [&] {
    for (size_t Number = 0; Number < Count; ++Number)
      Threads[Number] = std::thread(Work, Number);
    for (std::thread &Thread : Threads)
      Thread.join();
  });
}

static double timeLoop(size_t SourceCount, size_t DestinationCount,
                       size_t Bytes, size_t Threads, size_t Iterations) {
  // Sources that start in one cache set would handicap the scalar sum.
  const std::vector<float *> Sources =
      allocate(SourceCount, Bytes, /*SkewBytes=*/4096 + 5 * 64);
  const std::vector<float *> Destinations =
      allocate(DestinationCount, Bytes, /*SkewBytes=*/0);
  const size_t Length = Bytes / sizeof(float);
  return timeThreads(Threads, Iterations, [&](size_t Number) {
    plainLoop(Sources, Destinations, Length * Number / Threads,
              Length * (Number + 1) / Threads);
  });
}

/// On this thread, since creating one takes longer than a small copy.
static double timeMemcpy(size_t Bytes, size_t Iterations) {
  const std::vector<float *> Buffers = allocate(2, Bytes, /*SkewBytes=*/0);
  return medianSeconds(Iterations,
                       [&] { std::memcpy(Buffers[1], Buffers[0], Bytes); });
}

static Expected<double> measure(StringRef Command, ArrayRef<char *> Words) {
  SmallVector<size_t> N(Words.size());
  for (const auto &[Word, Number] : llvm::zip(Words, N))
    if (!llvm::to_integer(Word, Number))
      return failure("'{0}' is not a count", Word);
  if (Command == "loop" && N.size() == 5 && N.back() > 0)
    return timeLoop(N[0], N[1], N[2], N[3], N[4]);
  if (Command == "memcpy" && N.size() == 2 && N.back() > 0)
    return timeMemcpy(N[0], N[1]);
  if (Command == "spawn" && N.size() == 2 && N.back() > 0)
    return timeThreads(N[0], N[1], [](size_t) {});
  return failure(
      "expected 'loop SOURCES DESTINATIONS BYTES THREADS ITERATIONS', 'memcpy "
      "BYTES ITERATIONS' or 'spawn THREADS ITERATIONS'");
}

int main(int ArgumentCount, char **Arguments) {
  ArrayRef<char *> Words(Arguments + 1, Arguments + ArgumentCount);
  const StringRef Command = Words.empty() ? "" : Words.consume_front();
  llvm::outs() << formatv("{0:e6}\n", ExitOnFailure(measure(Command, Words)));
}
