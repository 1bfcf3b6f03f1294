//===- StepPrinter.cpp - Prints one step as a function --------------------===//
//
// A formula may have thousands of sources. So that clang's time, the depth of
// brackets and the use of registers all stay small, a long row of like operands
// gets one name, a long sum over it becomes a loop, and what is still long is
// cut into named parts.
//
//===----------------------------------------------------------------------===//

#include "Lower/Kernels/StepPrinter.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;

/// From this many on, like operands share a name and like terms form a loop.
static constexpr unsigned LongRow = 17;
/// A subformula of this many terms gets a line of its own.
static constexpr unsigned LongFormula = 16;

namespace {

/// Operands that have one name: a single one, or a long row of like ones.
struct Group {
  Step::Operand Shape;
  unsigned First = 0;
  unsigned Count = 1;
};

/// Prints a formula as the body of a lambda, whose parameter Xn is group n.
class FormulaPrinter {
public:
  FormulaPrinter(raw_ostream &OS, ArrayRef<Group> Sources, unsigned Indent)
      : OS(OS), Sources(Sources), Indent(Indent) {}

  /// Prints the named parts, and returns the expression that uses them.
  std::string spell(ArrayRef<Term> Terms);

private:
  const Group &groupOf(const Term &Source) const;
  std::string nameOf(const Group &G) const {
    return formatv("X{0}", &G - Sources.begin());
  }
  std::string nameOf(const Term &Leaf) const;
  size_t countFoldable(ArrayRef<Term> Terms) const;
  void fold(const Term &First, const Term &Operator, size_t Count);
  void push(const Term &T);
  void pushLeaf(std::string Name);
  void pushNamed(StringRef Text);
  std::string pop();

  raw_ostream &OS;
  ArrayRef<Group> Sources;
  unsigned Indent;
  /// The subformulas that await an operator. Leaves index LeafNames.
  SmallVector<Formula> Stack;
  std::vector<std::string> LeafNames;
  unsigned NamedParts = 0;
};

} // namespace

static std::vector<Group> group(ArrayRef<Step::Operand> Operands,
                                const Step &S) {
  std::vector<Group> Groups;
  for (unsigned First = 0; First < Operands.size();) {
    const Step::Operand Shape = Operands[First];
    const unsigned Alike =
        Operands.drop_front(First)
            .take_while([&](Step::Operand Next) { return Next == Shape; })
            .size();
    Groups.push_back(
        {Shape, First, Alike < LongRow || S.standsAlone() ? 1 : Alike});
    First += Groups.back().Count;
  }
  return Groups;
}

const Group &FormulaPrinter::groupOf(const Term &Source) const {
  return *llvm::partition_point(Sources, [&](const Group &G) {
    return G.First + G.Count <= Source.Index;
  });
}

std::string FormulaPrinter::nameOf(const Term &Leaf) const {
  if (Leaf.Op == Opcode::Scalar)
    return formatv("K{0}", Leaf.Index);
  const Group &G = groupOf(Leaf);
  if (G.Count == 1)
    return nameOf(G);
  return formatv("{0}({1})", nameOf(G), Leaf.Index - G.First);
}

/// How often \p Terms start by applying one operator to a group's next source.
size_t FormulaPrinter::countFoldable(ArrayRef<Term> Terms) const {
  if (Terms.size() < 2 || Terms[0].Op != Opcode::Source ||
      arity(Terms[1].Op) != 2)
    return 0;
  const Group &G = groupOf(Terms[0]);
  size_t Count = 0;
  for (Term Next = Terms[0]; Next.Index < G.First + G.Count;
       ++Next.Index, ++Count)
    if (2 * Count + 1 >= Terms.size() || Terms[2 * Count] != Next ||
        Terms[2 * Count + 1] != Terms[1])
      break;
  return Count;
}

void FormulaPrinter::fold(const Term &First, const Term &Operator,
                          size_t Count) {
  const Formula Pair{{{Opcode::Source}, {Opcode::Scalar}, Operator}};
  const std::string Combined = Pair.str(
      [](const Term &Leaf) { return Leaf.Op == Opcode::Source ? "A" : "B"; });
  const Group &G = groupOf(First);
  const size_t Begin = First.Index - G.First;
  pushNamed(formatv("fold<{0}, {1}>({2}, {3},\n          [](auto A, auto B) "
                    "TB_INLINE {{ return {4}; })",
                    Begin, Begin + Count, pop(), nameOf(G), Combined)
                .str());
}

void FormulaPrinter::push(const Term &T) {
  if (arity(T.Op) == 0)
    return pushLeaf(nameOf(T));
  if (arity(T.Op) == 2) {
    const Formula Right = Stack.pop_back_val();
    llvm::append_range(Stack.back().Terms, Right.Terms);
  }
  Stack.back().Terms.push_back(T);
}

void FormulaPrinter::pushLeaf(std::string Name) {
  Stack.push_back({{{.Index = uint32_t(LeafNames.size())}}});
  LeafNames.push_back(std::move(Name));
}

void FormulaPrinter::pushNamed(StringRef Text) {
  OS.indent(Indent) << formatv("const auto T{0} = {1};\n", NamedParts, Text);
  pushLeaf(formatv("T{0}", NamedParts++));
}

std::string FormulaPrinter::pop() {
  return Stack.pop_back_val().str(
      [&](const Term &Leaf) { return LeafNames[Leaf.Index]; });
}

std::string FormulaPrinter::spell(ArrayRef<Term> Terms) {
  while (!Terms.empty()) {
    if (const size_t Count = countFoldable(Terms); Count + 1 >= LongRow) {
      fold(Terms[0], Terms[1], Count);
      Terms = Terms.drop_front(2 * Count);
      continue;
    }
    push(Terms.consume_front());
    if (!Terms.empty() && Stack.back().Terms.size() >= LongFormula)
      pushNamed(pop());
  }
  return pop();
}

std::vector<std::string> tb::spellFormulas(raw_ostream &OS, const Step &S,
                                           ArrayRef<Formula> Values,
                                           unsigned Indent) {
  const std::vector<Group> Sources = group(S.Sources, S);
  FormulaPrinter Printer(OS, Sources, Indent);
  std::vector<std::string> Spelled;
  for (const Formula &Value : Values)
    Spelled.push_back(Printer.spell(Value.Terms));
  return Spelled;
}

std::string tb::spellType(ElementType Type) { return info(Type).Name.upper(); }

std::string tb::listNames(StringRef Prefix, size_t Count) {
  std::string Names;
  for (size_t Number = 0; Number < Count; ++Number)
    Names += formatv("{0}{1}{2}",
                     Number == 0       ? ""
                     : Number % 8 == 0 ? ",\n          "
                                       : ", ",
                     Prefix, Number);
  return Names;
}

/// The function that turns a view into a table.
static StringRef tableMaker(Step::Path Path, const Step &S) {
  return Path == Step::Path::Uniform && S.Form == Step::Kind::Map ? "spread"
                                                                  : "table";
}

static void printViews(raw_ostream &OS, StringRef Prefix,
                       ArrayRef<Step::Operand> Views,
                       ArrayRef<Step::Path> Paths, const Step &S) {
  for (const auto &[Number, G] : llvm::enumerate(group(Views, S))) {
    const bool IsTable =
        G.First < Paths.size() && Paths[G.First] != Step::Path::Global;
    // A copy keeps every bit, which a trip through f32 would not.
    const bool IsRaw =
        S.Value.isCopy() && computeType(G.Shape.Type) != G.Shape.Type;
    OS << "  const auto " << Prefix << Number << " = ";
    if (IsTable)
      OS << tableMaker(Paths[G.First], S) << '(';
    OS << "Take.view";
    OS << (G.Count == 1 ? "<" : formatv("s<{0}, ", G.Count).str());
    OS << spellType(IsRaw ? ElementType::U16 : G.Shape.Type);
    if (G.Shape.Axes != 0)
      OS << ", " << unsigned(G.Shape.Axes);
    OS << (IsTable ? ">());\n" : ">();\n");
  }
}

static void printScalars(raw_ostream &OS, const Formula &Value) {
  SmallVector<Term> Uses;
  for (const Term &T : Value.Terms) {
    if (T.Op != Opcode::Scalar && T.Op != Opcode::Sum)
      continue;
    Uses.resize(std::max<size_t>(Uses.size(), T.Index + 1), T);
    Uses[T.Index] = T;
  }
  for (const auto &[Number, Use] : llvm::enumerate(Uses))
    if (Use.Op == Opcode::Sum)
      OS << formatv("  const Index Depth{0} = takeCount(Take);\n", Number);
    else
      OS << formatv("  const auto K{0} = Take.scalar<{1}>();\n", Number,
                    spellType(Use.Type));
}

std::string tb::spellTuning(const Step &S) {
  std::string Bypass = info(Option::Nontemporal).format(int64_t(S.Bypass));
  Bypass[0] = llvm::toUpper(Bypass[0]);
  return formatv("Tuning</*Unroll=*/{0}, /*Word=*/{1}, Nontemporal::{2}>",
                 unsigned(S.Unroll), unsigned(S.Word), Bypass);
}

static std::string spellDealer(const Arrangement &Lanes) {
  const std::string Order =
      info(Option::WaveOrder).format(int64_t(Lanes.Order));
  return formatv("Nested</*IsOneTeam=*/{0}, '{1}', '{2}', '{3}'>(Mine)",
                 Lanes.IsOneTeam, Order[0], Order[1], Order[2]);
}

void tb::printOperands(raw_ostream &OS, const Step &S) {
  OS << "  Operands Take(Mine.Operands);\n";
  printViews(OS, "Src", S.Sources, S.Paths, S);
  printViews(OS, "Dst", S.Destinations, {}, S);
  printScalars(OS, S.Value);
}

void tb::printStepBody(raw_ostream &OS, const Step &S) {
  const std::vector<Group> Sources = group(S.Sources, S);
  const std::vector<Group> Destinations = group(S.Destinations, S);
  printOperands(OS, S);
  const std::string Arguments =
      formatv("Mine, from({0}), to({1})", listNames("Src", Sources.size()),
              listNames("Dst", Destinations.size()));
  if (S.isPingPong()) {
    OS << formatv("  {0}({1}, takeRules(Take));\n",
                  S.Form == Step::Kind::Ping ? "ping" : "pong", Arguments);
    return;
  }
  OS << formatv("  map<{0}>(\n", spellTuning(S));
  if (S.Lanes != Arrangement())
    OS << formatv("      {0},\n", spellDealer(S.Lanes));
  OS << formatv("      {0},\n", Arguments);
  if (S.Value.isCopy() && S.Sources.size() == 1) {
    OS << "      Unchanged());\n";
    return;
  }
  OS << formatv("      [=]({0}) TB_INLINE {{\n",
                listNames("auto X", Sources.size()));
  const std::string Result =
      spellFormulas(OS, S, S.Value, /*Indent=*/8).front();
  OS << "        return " << Result << ";\n      });\n";
}
