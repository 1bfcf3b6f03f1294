//===- Kernel.cpp - Kernels: what they compute, and their code ------------===//

#include "Plan/Kernel.h"

#include "llvm/ADT/StringExtras.h"

using namespace tb;

static std::string operandName(char Letter, size_t Index,
                               const Step::Operand &Shape) {
  const std::string Name = Letter + std::to_string(Index);
  return Shape.Axes == 0 ? Name : formatv("{0}[{1}d]", Name, Shape.Axes).str();
}

Arrangement Arrangement::of(const Options &Settings) {
  Arrangement Made{SubexecKind(Settings.get(Option::SubexecKind)),
                   Settings.get(Option::SingleTeam) != 0,
                   WaveOrder(Settings.get(Option::WaveOrder))};
  if (Made.IsOneTeam)
    return Made;
  // One sub-executor has no order among compute units, nor one wave among
  // waves.
  const bool UnrollsFirst = llvm::is_contained(
      {WaveOrder::Uwc, WaveOrder::Ucw, WaveOrder::Cuw}, Made.Order);
  Made.Order = UnrollsFirst && Made.Subexec == SubexecKind::Block
                   ? WaveOrder::Uwc
                   : WaveOrder::Wuc;
  return Made;
}

Options Arrangement::settings() const {
  Options Unusual;
  for (const auto &[Which, Value] :
       {std::pair(Option::SubexecKind, int64_t(Subexec)),
        std::pair(Option::SingleTeam, int64_t(IsOneTeam)),
        std::pair(Option::WaveOrder, int64_t(Order))})
    if (Value != info(Which).Default)
      Unusual.set(Which, Value);
  return Unusual;
}

std::string Step::str() const {
  if (isPingPong())
    return Form == Kind::Ping ? "ping" : "pong";
  std::vector<std::string> Written;
  for (const auto &[Index, Shape] : llvm::enumerate(Destinations))
    Written.push_back(operandName('d', Index, Shape));
  const std::string Targets =
      Written.empty() ? "null" : llvm::join(Written, ", ");
  static constexpr StringRef PathMarks[] = {"", "@constant", "@uniform"};
  const std::string Result = Value.str([&](const Term &Leaf) {
    return Leaf.Op == Opcode::Source
               ? operandName('s', Leaf.Index, Sources[Leaf.Index]) +
                     PathMarks[unsigned(pathOf(Leaf.Index))].str()
               : "k" + std::to_string(Leaf.Index);
  });
  if (standsAlone())
    return formatv("{0} = {1} type={2} loop={3}{4}", Targets, Result,
                   info(Value.type()).Name,
                   Form == Kind::Transpose ? "transpose"
                   : Form == Kind::Product ? "product"
                                           : "contraction",
                   Pads ? "" : " padding=false");
  std::string Text = formatv(
      "{0} = {1} type={2} unroll={3} word={4} nontemporal={5}", Targets, Result,
      info(Value.type()).Name, Unroll == 0 ? "auto" : std::to_string(Unroll),
      Word, info(Option::Nontemporal).format(int64_t(Bypass)));
  const Options Unusual = Lanes.settings();
  for (const Options::Setting &Each : Unusual.settings())
    Text += formatv(" {0}={1}", info(Each.Which).Name, Each.format());
  return Text;
}
