//===- ProgramPrinter.cpp - Prints a program, one fact a line -------------===//

#include "Program/ProgramPrinter.h"

#include "llvm/ADT/StringExtras.h"

#include <bit>

using namespace tb;

std::string TestSpeller::spell(BufferId Id) const {
  if (Namesakes.empty())
    for (const Buffer &B : Source.Buffers)
      ++Namesakes[B.Name];
  const std::string &Name = Source.Buffers[Id].Name;
  return !Name.empty() && Namesakes[Name] == 1
             ? Name
             : Name + "%" + std::to_string(Id);
}

std::string TestSpeller::spell(const View &V) const {
  if (V.isDense() && V.length() == Source.Buffers[V.Buffer].length())
    return spell(V.Buffer);
  if (V.isDense())
    return formatv("{0}[{1}..<{2}]", spell(V.Buffer), V.Offset,
                   V.Offset + V.length());
  std::vector<std::string> Axes;
  for (const View::Axis &A : V.simplified().Axes)
    Axes.push_back(formatv("{0}x{1}", A.Extent, A.Stride));
  return formatv("{0}[{1}: {2}]", spell(V.Buffer), V.Offset,
                 llvm::join(Axes, ", "));
}

std::string TestSpeller::spell(const Computation &Reads,
                               const std::vector<bool> &IsOld) const {
  return Reads.Value.str([&](const Term &Leaf) {
    if (Leaf.Op == Opcode::Scalar)
      return formatElement(computeType(Leaf.Type), Reads.Scalars[Leaf.Index]);
    const std::string Name = spell(Reads.Sources[Leaf.Index]);
    return !IsOld.empty() && IsOld[Leaf.Index] ? "old(" + Name + ")" : Name;
  });
}

std::string TestSpeller::spell(ArrayRef<View> Destinations,
                               const Computation &Reads) const {
  std::vector<std::string> Names;
  for (const View &V : Destinations)
    Names.push_back(spell(V));
  return (Names.empty() ? "null" : llvm::join(Names, ", ")) + " = " +
         spell(Reads, {});
}

std::string TestSpeller::spell(const Statement &S) const {
  if (!S.isPingPong())
    return spell(S.Destinations, S.Reads);
  return formatv("{0} {1}, awaiting {2}, {3} laps",
                 S.Form == Statement::Kind::Ping ? "ping" : "pong",
                 spell(S.Destinations[0]), spell(S.Reads.Sources[0]), S.Length);
}

std::string TestSpeller::spell(const Observation &O) const {
  return spell(O.Reads, O.IsOld);
}

static void printContents(raw_ostream &OS, const Buffer &B) {
  constexpr size_t MostShown = 16;
  if (B.Initial.Form == Contents::Kind::Pattern)
    OS << " = pattern";
  if (B.Initial.Form == Contents::Kind::Constant)
    OS << " = " << formatElement(B.Type, B.Initial.Value);
  if (B.Initial.Form == Contents::Kind::Repeated)
    OS << " = repeated " << llvm::toHex(B.Initial.Bytes);
  if (B.Initial.Form == Contents::Kind::Compressible) {
    OS << " = compressible ";
    llvm::ListSeparator Between(",");
    for (const unsigned Percent : B.Initial.Bytes)
      OS << Between << Percent;
  }
  if (B.Initial.Form != Contents::Kind::Listed)
    return;
  const size_t Width = info(B.Type).Bytes,
               Count = B.Initial.Bytes.size() / Width;
  llvm::ListSeparator Comma;
  OS << " = [";
  for (size_t Index = 0; Index < std::min(Count, MostShown); ++Index)
    OS << Comma
       << formatElement(B.Type,
                        loadElement(B.Type, &B.Initial.Bytes[Index * Width]));
  OS << (Count > MostShown ? ", ...]" : "]");
}

static void printOptions(raw_ostream &OS, const Options &Settings) {
  if (!Settings.settings().empty())
    OS << " with " << Settings.str();
}

static void printExpectation(raw_ostream &OS, const Expectation &E,
                             const TestSpeller &Names) {
  static constexpr StringRef Measures[] = {"", "bandwidth", "aggregate", "time",
                                           "sum(bandwidth)"};
  const bool IsOnData = E.Form == Expectation::Kind::Data;
  OS << "  expect "
     << (IsOnData ? Names.spell(E.Left) : Measures[unsigned(E.Form)]) << ' '
     << spelling(E.Relation) << ' '
     << (IsOnData ? Names.spell(E.Right)
                  : formatElement(ElementType::F64,
                                  std::bit_cast<ElementBits>(E.Limit)))
     << (E.IsOfPredicted ? " * predicted" : "");
  if (!E.Covers.empty())
    OS << formatv(" of #{0:$[, #]}",
                  llvm::make_range(E.Covers.begin(), E.Covers.end()));
  OS << (E.IsProved ? " proved\n" : "\n");
}

static void printTest(raw_ostream &OS, const Test &T, bool WithRanks) {
  const TestSpeller Names(T, WithRanks);
  OS << "test \"" << T.Name << '"';
  printOptions(OS, T.Settings);
  OS << '\n';
  for (const auto &[Id, B] : llvm::enumerate(T.Buffers)) {
    OS << formatv("  buffer {0}: {1}[{2}]", Names.spell(Id), info(B.Type).Name,
                  llvm::make_range(B.Shape.begin(), B.Shape.end()));
    if (B.Where)
      OS << " in " << B.Where->str(WithRanks);
    if (B.ByteOffset != 0)
      OS << " offset " << B.ByteOffset;
    if (B.Use != Buffer::Role::Array)
      OS << " message";
    printContents(OS, B);
    OS << '\n';
  }
  for (const auto &[Id, S] : llvm::enumerate(T.Statements)) {
    OS << formatv("  #{0}: {1} on {2}", Id, Names.spell(S), Names.spell(S.On));
    for (const Sharer &Other :
         ArrayRef(S.Sharers).drop_front(S.Sharers.empty() ? 0 : 1))
      OS << ' ' << Names.spell(Other.On);
    if (S.Tile)
      OS << formatv(" {0} ({1},{2})",
                    S.Form == Statement::Kind::Hop ? "hop" : "tile",
                    T.Placed.Tiles[*S.Tile].X, T.Placed.Tiles[*S.Tile].Y);
    printOptions(OS, S.Settings);
    OS << (S.IsResizable ? " resizable\n" : "\n");
  }
  for (const Print &P : T.Prints)
    OS << "  print " << Names.spell(P.Value) << '\n';
  for (const Rate &R : T.Rates)
    OS << formatv("  print {0} = {1:f0} / time\n", R.Label, R.Bytes);
  for (const Expectation &E : T.Expectations)
    printExpectation(OS, E, Names);
}

void tb::printProgram(raw_ostream &OS, const Program &Whole, bool WithRanks) {
  for (const Test &T : Whole.Tests) {
    for (const std::string &Echo : T.Echoes)
      OS << Echo << '\n';
    printTest(OS, T, WithRanks);
  }
  for (const std::string &Echo : Whole.LastEchoes)
    OS << Echo << '\n';
}
