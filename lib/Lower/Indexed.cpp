//===- Indexed.cpp - Finds transposes, products and tables ----------------===//

#include "Lower/Indexed.h"

#include "Basic/Diagnostics/Kernel.h"
#include "Lower/Kernels/Prelude/Tiles.h"
#include "Lower/Matrices.h"

#include <bit>

using namespace tb;

/// On a matrix with fewer rows or columns, a tile would be mostly empty.
static constexpr int64_t NarrowestMatrix = 4;
/// What NVIDIA allows for constant memory; more would not stay in any cache.
static constexpr int64_t LargestTableBytes = 64 << 10;
/// With more sources, a kernel looks them up as it goes.
static constexpr size_t MostSourcesWithTables = 16;

static bool areContiguous(ArrayRef<View> Destinations) {
  return !Destinations.empty() && llvm::all_of(Destinations, [](const View &V) {
    return Matrices::across(V) == 1;
  });
}

/// Gives \p N the loop \p Form, whose tiles have \p TileRows rows.
static void tile(Node &N, Step::Kind Form, const Matrices &Shape,
                 int64_t TileRows) {
  N.Shape.Form = Form;
  N.Work.Scalars.insert(N.Work.Scalars.end(),
                        {ElementBits(Shape.Rows), ElementBits(Shape.Columns)});
  // Thinner bands are better than idle sub-executors.
  const uint64_t RowsForEach = N.Work.positions().size() / Shape.Columns /
                               N.Pieces / std::max(N.Work.Subexecs, 1U);
  N.Work.Band =
      Shape.Columns * std::min<int64_t>(std::bit_floor(RowsForEach), TileRows);
}

static void findTranspose(Node &N) {
  if (N.Work.Sources.size() != 1 || N.Work.Sources.front().Axes.size() < 2)
    return;
  const View &Source = N.Work.Sources.front();
  std::vector<View> Operands = N.Work.Destinations;
  Operands.push_back(Source);
  const std::optional<Matrices> Shape = Matrices::find(Operands);
  if (Shape && std::min(Shape->Rows, Shape->Columns) >= NarrowestMatrix &&
      areContiguous(N.Work.Destinations) && Shape->down(Source) == 1 &&
      std::abs(Matrices::across(Source)) > 1)
    tile(N, Step::Kind::Transpose, *Shape,
         transposeSide(info(N.Shape.Sources.front().Type).Bytes));
}

/// Whether \p Factor is a source, or a cast of one.
static bool isPlain(const Formula &Factor) {
  return Factor.Terms.front().Op == Opcode::Source &&
         (Factor.Terms.size() == 1 ||
          (Factor.Terms.size() == 2 && Factor.Terms.back().Op == Opcode::Cast));
}

/// The two factors of the only sum, if that is a plain product.
static std::optional<std::array<Formula, 2>>
findFactors(const SplitFormula &Parts) {
  if (Parts.Sums.size() != 1)
    return std::nullopt;
  auto Factors = Parts.Sums.front().factors();
  return Factors && llvm::all_of(*Factors, isPlain) ? Factors : std::nullopt;
}

static void swapFactors(Formula &Whole, const std::array<Formula, 2> &Factors) {
  const auto Multiply =
      llvm::find_if(Whole.Terms,
                    [](const Term &T) { return T.Op == Opcode::Sum; }) -
      1;
  const auto Right = Multiply - Factors[1].Terms.size();
  std::rotate(Right - Factors[0].Terms.size(), Right, Multiply);
}

static void findProduct(Node &N) {
  const SplitFormula Parts(N.Shape.Value);
  const auto Factors = findFactors(Parts);
  if (!Factors)
    return;
  const int64_t Depth = N.Work.Scalars[Parts.Sums.front().Operator.Index];
  if (Depth < 2)
    return;
  // What each operand is at the first term of each sum.
  std::vector<View> Operands;
  for (const View &V :
       llvm::concat<const View>(N.Work.Sources, N.Work.Destinations)) {
    const int64_t Terms = V.length() / N.Work.Length;
    if (V.Axes.back().Extent % Terms != 0)
      return;
    Operands.push_back(*V.every(Terms));
  }
  std::optional<Matrices> Shape = Matrices::find(Operands);
  if (!Shape || Shape->Columns < NarrowestMatrix ||
      !areContiguous(N.Work.Destinations))
    return;

  const View *Left = &Operands[(*Factors)[0].Terms.front().Index];
  const View *Right = &Operands[(*Factors)[1].Terms.front().Index];
  if (Matrices::across(*Left) != 0) {
    if (Matrices::across(*Right) != 0)
      return;
    std::swap(Left, Right);
    swapFactors(N.Shape.Value, *Factors);
  }
  // If each row has a right factor of its own, each is a matrix of its own.
  if (Shape->down(*Right) != 0)
    Shape->Rows = 1;
  tile(N, Step::Kind::Product, *Shape,
       N.On.isGpu() ? ProductTile{N.Block}.rows() : 1);
}

/// A table is small, and the statement reads its elements more than once.
static Step::Path choosePath(const View &Source, int64_t Length,
                             const Buffer &B) {
  const int64_t Reach = Source.bounds()->size();
  if (Reach * info(B.Type).Bytes > LargestTableBytes ||
      Source.length() <= Reach)
    return Step::Path::Global;
  const View FirstTerms = *Source.every(Source.length() / Length);
  return FirstTerms.bounds()->size() == 1 ? Step::Path::Uniform
                                          : Step::Path::Constant;
}

static void findTables(Node &N, const Test &Source,
                       const std::vector<bool> &IsWritten) {
  if (N.On.Kind != ExecutorKind::Kernel ||
      N.Work.Sources.size() > MostSourcesWithTables)
    return;
  std::vector<Step::Path> Paths;
  for (const View &V : N.Work.Sources) {
    Paths.push_back(IsWritten[V.Buffer] ? Step::Path::Global
                                        : choosePath(V, N.Work.Length,
                                                     Source.Buffers[V.Buffer]));
    // Each lane loads another cell of a tile.
    if (N.Shape.isTiled())
      Paths.back() = std::min(Paths.back(), Step::Path::Constant);
  }
  if (llvm::any_of(Paths, [](Step::Path P) { return P != Step::Path::Global; }))
    N.Shape.Paths = std::move(Paths);
}

/// An option that means nothing to a loop must not cost it a variant.
static void keepOptionsOfLoop(Node &N, const Options &Settings) {
  Step &Shape = N.Shape;
  Shape.Unroll = N.On.isGpu() ? info(Option::Unroll).Default : 0;
  Shape.Word = info(Option::Word).Default;
  Shape.Lanes = {};
  if (Shape.Form != Step::Kind::Transpose)
    Shape.Bypass = Nontemporal::Auto;
  Shape.Pads =
      !Shape.isTiled() || !N.On.isGpu() || Settings.get(Option::Padding);
}

void tb::chooseIndexedSteps(Graph &G) {
  std::vector<bool> IsWritten(G.Source.Buffers.size());
  for (const Node &N : G.Nodes)
    for (const View &V : N.Work.Destinations)
      IsWritten[V.Buffer] = true;

  for (Node &N : G.Nodes) {
    if (N.Shape.Value.contracts())
      N.Shape.Form = Step::Kind::Contraction;
    if (N.Work.Length > 0 && !N.Shape.isPingPong() &&
        info(N.On.Kind).Computes) {
      (N.Shape.Form == Step::Kind::Contraction ? findProduct
                                               : findTranspose)(N);
      findTables(N, G.Source, IsWritten);
    }
    if (N.Shape.standsAlone()) {
      keepOptionsOfLoop(N, G.statementOf(N).Settings);
      N.Code.reset();
    }
  }
}

static bool warnIfArranged(const Statement &S, const Step &Shape,
                           DiagnosticEngine &Diags) {
  if (!Shape.standsAlone())
    return false;
  const Options Asked = Arrangement::of(S.Settings).settings();
  for (const Options::Setting &Each : Asked.settings())
    Diags.report(S.Written.Range, diag::warn_loop_ignores_option,
                 info(Each.Which).Name, Shape.Form != Step::Kind::Transpose);
  return !Asked.settings().empty();
}

void tb::warnOfIgnoredArrangements(const Plan &P, DiagnosticEngine &Diags) {
  for (const auto &[Source, Queues] : llvm::zip(P.Source.Tests, P.Schedules)) {
    bool HasWarned = false;
    for (const Queue &Q : Queues.Queues)
      for (const Command &C : Q.Commands)
        // Such a loop has a launch to itself.
        if (const Operation &Op = C.Operations.front();
            !HasWarned && C.Kernel && Q.On.isGpu())
          HasWarned =
              warnIfArranged(Source.Statements[Op.Statement],
                             P.Kernels[*C.Kernel].Steps[Op.StepIndex], Diags);
  }
}
