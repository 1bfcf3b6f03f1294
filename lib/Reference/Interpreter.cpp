//===- Interpreter.cpp - Runs a test one statement after another ----------===//

#include "Reference/Interpreter.h"

#include "Program/GpuOptions.h"
#include "Reference/Arithmetic.h"
#include "Reference/Contraction.h"
#include "Reference/Pattern.h"
#include "llvm/Support/Endian.h"

#include <numeric>

using namespace tb;

Interpreter::Interpreter(const Test &Source, unsigned Rank)
    : Source(Source), Followed(sliceOf(Source, Rank)),
      Buffers(Source.Buffers.size()), Checksums(Source.Statements.size()) {
  auto Needed =
      llvm::make_filter_range(Source.Statements, [&](const Statement &S) {
        return Followed.IsNeeded[&S - Source.Statements.data()];
      });
  for (const Statement &S : Needed) {
    for (const View &V : S.Reads.Sources)
      Buffers[V.Buffer].LastReader = &S;
    for (const View &V : S.Destinations)
      ++Buffers[V.Buffer].Writes;
  }
  for (const Statement &S : Needed) {
    const bool ReadsOnlyInputs =
        llvm::all_of(S.Reads.Sources, [&](const View &V) {
          return Buffers[V.Buffer].Writes == 0;
        });
    for (const View &V : S.Destinations) {
      Storage &Held = Buffers[V.Buffer];
      Held.NeedsCopy = Held.LastReader || Held.Writes > 1 || !ReadsOnlyInputs ||
                       !V.isDense() || S.Reads.Value.contracts();
      if (!Held.NeedsCopy) {
        Held.Writer = &S;
        Held.Written = *V.bounds();
      }
    }
  }
}

void Interpreter::forEachEvent(function_ref<void(BufferId)> Create,
                               function_ref<void(StatementId)> Execute,
                               function_ref<void(BufferId)> Discard) const {
  std::vector<bool> Exists(Buffers.size());
  auto Require = [&](BufferId Id) {
    if (Buffers[Id].NeedsCopy && !Exists[Id])
      Create(Id);
    Exists[Id] = Buffers[Id].NeedsCopy;
  };
  for (const auto &[Id, S] : llvm::enumerate(Source.Statements)) {
    if (!Followed.IsNeeded[Id])
      continue;
    for (const View &V :
         llvm::concat<const View>(S.Reads.Sources, S.Destinations))
      Require(V.Buffer);
    Execute(Id);
    for (const View &V : S.Reads.Sources)
      if (!Followed.IsAsked[V.Buffer] && Buffers[V.Buffer].LastReader == &S &&
          Exists[V.Buffer]) {
        Discard(V.Buffer);
        Exists[V.Buffer] = false;
      }
  }
}

uint64_t Interpreter::copyBytes() const {
  __int128_t Held = 0, Peak = 0;
  forEachEvent(
      [&](BufferId Id) {
        Peak = std::max(Peak, Held += Source.Buffers[Id].bytes());
      },
      [&](StatementId Id) {
        if (const Statement &S = Source.Statements[Id];
            S.Reads.Value.contracts())
          Peak = std::max(Peak, Held + Contraction::copyBytes(S, Source));
      },
      [&](BufferId Id) { Held -= Source.Buffers[Id].bytes(); });
  return std::min<__int128_t>(Peak, UINT64_MAX);
}

/// Of the whole test, since a statement that this rank need not follow may
/// still spoil an input for the next run.
bool Interpreter::keepsItsInputs() const {
  std::vector<bool> IsRead(Buffers.size());
  for (const Statement &S : Source.Statements)
    for (const View &V : S.Reads.Sources)
      IsRead[V.Buffer] = true;
  for (const Statement &S : Source.Statements)
    for (const View &V : S.Destinations)
      if (IsRead[V.Buffer] &&
          Source.Buffers[V.Buffer].Initial.Form != Contents::Kind::Unwritten)
        return false;
  return true;
}

/// Gathers a view by calling \p ReadRun(First, Stride, Count, Out) for each
/// run.
template <typename Reader>
static Column gather(ElementType Type, const View &V, Span Positions,
                     Reader ReadRun) {
  Column Values(Type, Positions.size());
  auto *Out = Values.as<uint8_t>();
  V.simplified().forEachRun(Positions,
                            [&](int64_t First, int64_t Stride, int64_t Count) {
                              ReadRun(First, Stride, Count, Out);
                              Out += Count * info(Type).Bytes;
                            });
  return Values;
}

Column Interpreter::firstValues(const View &V, Span Positions) const {
  const Buffer &B = Source.Buffers[V.Buffer];
  return gather(
      B.Type, V, Positions,
      [&](int64_t First, int64_t Stride, int64_t Count, uint8_t *Out) {
        readFirstValues(B, First, Stride, Count, Out);
      });
}

void Interpreter::overlayWriter(const Storage &Held, int64_t First,
                                int64_t Stride, int64_t Count,
                                uint8_t *Out) const {
  const int64_t Width = info(Held.Writer->Reads.Value.type()).Bytes;
  const int64_t Together = Stride == 1 ? Count : 1;
  for (int64_t At = 0; At < Count; At += Together) {
    const int64_t Element = First + At * Stride;
    const Span Hit{std::max(Element, Held.Written.Begin),
                   std::min(Element + Together, Held.Written.End)};
    if (!Hit.empty())
      llvm::copy(result(*Held.Writer, {Hit.Begin - Held.Written.Begin,
                                       Hit.End - Held.Written.Begin})
                     .bytes(),
                 Out + (At + Hit.Begin - Element) * Width);
  }
}

/// While run() is under way, this gives the values so far: a buffer without a
/// copy is either never written or never read.
Column Interpreter::finalValues(const View &V, Span Positions) const {
  const Buffer &B = Source.Buffers[V.Buffer];
  const Storage &Held = Buffers[V.Buffer];
  return gather(
      B.Type, V, Positions,
      [&](int64_t First, int64_t Stride, int64_t Count, uint8_t *Out) {
        if (Held.NeedsCopy) {
          copyElements(B.Type, {Out, 1},
                       {&Held.Copy[First * info(B.Type).Bytes], Stride}, Count);
          return;
        }
        readFirstValues(B, First, Stride, Count, Out);
        if (Held.Writer)
          overlayWriter(Held, First, Stride, Count, Out);
      });
}

Column Interpreter::result(const Statement &S, Span Positions) const {
  return compute(S.Reads, Positions.size(), [&](unsigned Index) {
    return finalValues(S.Reads.Sources[Index], Positions);
  });
}

void Interpreter::store(const View &V, Span Positions, const Column &Values) {
  const int64_t Width = info(Values.type()).Bytes;
  const auto *In = Values.as<uint8_t>();
  V.simplified().forEachRun(
      Positions, [&](int64_t First, int64_t Stride, int64_t Count) {
        copyElements(Values.type(),
                     {&Buffers[V.Buffer].Copy[First * Width], Stride}, {In, 1},
                     Count);
        In += Count * Width;
      });
}

static void addToChecksum(std::optional<ElementBits> &Sum,
                          const Column &Values) {
  const Column IsNumber = relate(Values, Comparison::LessEqual, Values);
  if (!Sum || llvm::is_contained(IsNumber.bytes(), 0)) {
    Sum.reset();
    return;
  }
  withBitsOf(Values.type(), [&]<typename T>(T) {
    Sum = std::accumulate(Values.as<T>(), Values.as<T>() + Values.size(),
                          T(*Sum));
  });
}

/// Each flag keeps the last lap that used it.
static void storeLaps(const Statement &Half, std::vector<uint8_t> &Flags) {
  const FlagRing Ring(Half.Settings);
  for (int64_t Lap = std::max<int64_t>(Half.Length - Ring.Slots, 0) + 1;
       Lap <= Half.Length; ++Lap)
    llvm::support::endian::write32le(
        &Flags[(Half.Destinations.front().Offset + Ring.slotOf(Lap)) *
               sizeof(uint32_t)],
        Lap);
}

/// Slice by slice is enough, because a destination overlaps a source only
/// element for element.
void Interpreter::execute(StatementId Id) {
  const Statement &S = Source.Statements[Id];
  auto IsCopied = [&](const View &V) { return Buffers[V.Buffer].NeedsCopy; };
  if (S.Destinations.empty())
    Checksums[Id] = 0;
  else if (llvm::none_of(S.Destinations, IsCopied))
    return;
  if (S.isPingPong())
    return storeLaps(S, Buffers[S.Destinations.front().Buffer].Copy);
  std::optional<Contraction> Sums;
  if (S.Reads.Value.contracts())
    Sums.emplace(S, Source, [&](const View &V, Span Positions) {
      return finalValues(V, Positions);
    });
  forEachSlice(Span{0, S.Length}, ColumnLength, [&](Span Positions) {
    const Column Values =
        Sums ? Sums->results(Positions) : result(S, Positions);
    if (S.Destinations.empty())
      addToChecksum(Checksums[Id], Values);
    for (const View &V : llvm::make_filter_range(S.Destinations, IsCopied))
      store(V, Positions, Values);
  });
}

void Interpreter::run() {
  if (std::exchange(HasRun, true))
    return;
  auto Create = [&](BufferId Id) {
    const Buffer &B = Source.Buffers[Id];
    Buffers[Id].Copy.resize(B.bytes());
    if (B.length() > 0)
      readFirstValues(B, 0, 1, B.length(), Buffers[Id].Copy.data());
  };
  forEachEvent(
      Create, [&](StatementId Id) { execute(Id); },
      [&](BufferId Id) { Buffers[Id].Copy = std::vector<uint8_t>(); });
}
