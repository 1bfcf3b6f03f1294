//===- Printer.cpp - Prints transfers as transfer lines -------------------===//

#include "Sema/Transfer/Printer.h"

#include "Sema/Transfer/Expansion.h"

using namespace tb;

static std::string spell(ArrayRef<Mention<Memory>> Memories, bool WithRanks) {
  std::string Text = Memories.empty() ? "N" : "";
  for (const Mention<Memory> &Where : Memories)
    Text += Where.Device.str(WithRanks);
  return Text;
}

std::string tb::spellRoute(const TransferRoute &Route, bool WithRanks) {
  return formatv("{0} {1} {2}", spell(Route.Sources, WithRanks),
                 Route.On.Device.str(WithRanks),
                 spell(Route.Destinations, WithRanks));
}

static void printTransfer(raw_ostream &OS, const TransferRoute &Route,
                          int64_t Subexecs, uint64_t Bytes, bool WithRanks) {
  OS << formatv(" ({0} {1} {2})", spellRoute(Route, WithRanks), Subexecs,
                Bytes);
}

static void printPingPong(raw_ostream &OS, const TransferRoute &Ping,
                          int64_t Laps, const TransferRoute &Pong,
                          bool WithRanks) {
  OS << formatv(" ({0})+{1}({2})", spellRoute(Ping, WithRanks), Laps,
                spellRoute(Pong, WithRanks));
}

TransferRoute tb::routeOf(const Test &T, const Statement &S) {
  TransferRoute Route{.On = {S.On}};
  // A line does not name the flag that half a pingpong polls.
  for (const View &V :
       llvm::drop_begin(S.Reads.Sources, S.isPingPong() ? 1 : 0))
    Route.Sources.push_back({*T.Buffers[V.Buffer].Where});
  for (const View &V : S.Destinations)
    Route.Destinations.push_back({*T.Buffers[V.Buffer].Where});
  return Route;
}

void tb::printTransferLine(raw_ostream &OS, const Test &T, bool WithRanks) {
  auto Count = [&](Statement::Kind Form) {
    return llvm::count_if(T.Statements,
                          [=](const Statement &S) { return S.Form == Form; });
  };
  if (Count(Statement::Kind::Assignment) > 0) {
    OS << "# test \"";
    OS.write_escaped(T.Name) << "\" is not made of plain transfers\n";
    return;
  }

  OS << '-' << T.Statements.size() - Count(Statement::Kind::Pong);
  for (const auto &[At, S] : llvm::enumerate(T.Statements)) {
    if (S.Form == Statement::Kind::Transfer)
      printTransfer(OS, routeOf(T, S), S.Settings.get(Option::Subexecs),
                    S.bytes(), WithRanks);
    else if (S.Form == Statement::Kind::Ping)
      printPingPong(OS, routeOf(T, S), S.Length,
                    routeOf(T, T.Statements[At + 1]), WithRanks);
  }
  OS << '\n';
}

void tb::printTransfers(raw_ostream &OS, const Program &P,
                        const Machine &Target) {
  for (const Test &T : P.Tests)
    printTransferLine(OS, T, Target.Ranks > 1);
}

void tb::printExpansion(raw_ostream &OS, const ast::TransferLine &Line,
                        const Machine &Target, const InputLimits &Limits,
                        DiagnosticEngine &Diags) {
  const std::optional<std::vector<ExpandedEntry>> Entries =
      expandLine(Line, Target, Limits, Diags);
  if (!Entries)
    return;
  const bool WithRanks = Target.Ranks > 1;
  OS << "line " << Diags.sources().lineNumber(Line.Range) << ':';
  for (const auto &[Written, Route, Pong] : *Entries) {
    if (Pong)
      printPingPong(OS, Route, Written->Laps, *Pong, WithRanks);
    else
      printTransfer(OS, Route, Written->Subexecs, Written->Bytes, WithRanks);
  }
  OS << (Entries->empty() ? " nothing\n" : "\n");
}
