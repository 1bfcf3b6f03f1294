//===- LayoutKernels.cpp - The kernel of each tile ------------------------===//

#include "Basic/Diagnostics/Layout.h"
#include "Basic/Diagnostics/Script.h"
#include "Sema/Interpreter/LayoutRun.h"
#include "Sema/Transfer/Checks.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace tb;
using namespace tb::sema;

bool LayoutRun::assignCode(const Instance &In, const Attached<ast::Code> &S) {
  bool IsSound = true;
  for (const TileId Tile : Placed.tilesOf(In)) {
    const Attached<ast::Code> *Other = Codes[Tile].Source;
    if (!Other) {
      Codes[Tile] = {&S, &In};
      continue;
    }
    blame(Tile);
    const bool IsCopy = Other->Written == S.Written;
    Diagnostic &D =
        Ctx.Diags.report(S.Written, diag::err_code_conflict, IsCopy);
    if (!IsCopy)
      D.note(Other->Written, diag::note_other_statement);
    IsSound = false;
  }
  return IsSound;
}

bool LayoutRun::launchAll() {
  Codes.resize(Placed.tileCount());
  Arrays.resize(Placed.tileCount());
  Programs.resize(Placed.tileCount());
  if (!forEach(&Attachments::Codes, &LayoutRun::assignCode))
    return false;
  bool IsSound = true;
  for (TileId Tile = 0; Tile < Codes.size() && !Ctx.isHalted(); ++Tile)
    if (const Attached<ast::Code> *S = Codes[Tile].Source)
      IsSound &= inScope(S->Names, Viewpoint{Codes[Tile].In, Tile},
                         [&] { return launch(Tile, *S->Syntax); });
  return IsSound;
}

bool LayoutRun::launch(TileId Tile, const ast::Code &S) {
  const auto *Call = std::get_if<ast::Call>(&S.Launch->Node);
  const Value Callee = Script.evaluate(Call ? *Call->Callee : *S.Launch);
  const auto *K = Ctx.require<KernelClosure>(Callee, "a kernel");
  SmallVector<Argument, 3> Given;
  RouteSettings Own;
  if (!K || (Call && !Script.evaluateArguments(*Call, Given)) ||
      !Script.evaluateSettings(S.Settings, /*TakesVia=*/false, Own))
    return false;
  Programs[Tile].Settings = Own.over(Settings);

  const ast::Function &Definition = K->Code->Definition;
  const llvm::SaveAndRestore Impure(Script.IsInFormula, false);
  Active = {K->Code, Ctx.Trail.size() + 1, {Definition.Declared}};
  const bool IsSound = Script
                           .call({&Definition, K->Around}, Given,
                                 S.Launch->Range, /*IsKernel=*/true)
                           .isValid();
  Codes[Tile].Variant = Script.Variants.intern(std::move(Active->Key));
  Active.reset();
  return IsSound;
}

void LayoutRun::bindParameter(size_t Index, Value &V) {
  const StringRef Name =
      Active->Syntax->Definition.Parameters[Index].Label.Text;
  if (!Active->Syntax->IsConst[Index])
    V.Launch = Index + 1;
  else if (V.Launch)
    V = Script.rejectLaunch(V, LaunchUse::Shape);
  else if (V.is<List>() && !Ctx.spendSteps(V.get<List>().Weight / 8, V.Written))
    V = Invalid{};
  else if (V.isValid())
    Active->Key.addConstant(Name, V);
}

void LayoutRun::reportLaunchUse(LaunchId Culprit, SourceRange Where,
                                LaunchUse Use) {
  const ast::Name Name =
      Active->Syntax->Definition.Parameters[Culprit - 1].Label;
  Diagnostic &D = Ctx.Diags.report(Where, diag::err_launch_parameter_decides,
                                   Name.Text, unsigned(Use));
  D.note(Name.Range, diag::note_declared_here, Name.Text);
  // A fix-it is shown under the line of the diagnostic that has it.
  D.Notes.front().fixIt(Name.Range, "const " + Name.Text);
}

ArrayRef<TrailStep> LayoutRun::trailInKernel() const {
  return ArrayRef(Ctx.Trail).drop_front(Active->TrailBase);
}

/// Without the rounds of loops, so that most statements can share them.
std::shared_ptr<const std::vector<TrailStep>> LayoutRun::currentCalls() {
  auto Calls = llvm::make_filter_range(Ctx.Trail, [](const TrailStep &Step) {
    return Step.Form == TrailStep::Kind::Call;
  });
  auto IsSame = [](const TrailStep &A, const TrailStep &B) {
    return A.Written == B.Written;
  };
  if (!LastCalls || !llvm::equal(Calls, *LastCalls, IsSame))
    LastCalls =
        std::make_shared<std::vector<TrailStep>>(Calls.begin(), Calls.end());
  return LastCalls;
}

std::optional<Memory> LayoutRun::chooseMemory(const ast::ExprPtr &Kind) {
  const Executor On = Placed.executorOf(Here->Tile);
  Memory Where = ownMemory(On);
  if (!Kind)
    return Where;
  const Value Letter = Script.evaluate(*Kind);
  const auto *Text = Letter.getIf<MappedText>();
  const std::optional<MemoryKind> Chosen =
      Text && Text->text().size() == 1 ? findMemoryKind(Text->text().front())
                                       : std::nullopt;
  if (!Chosen) {
    if (Letter.isValid())
      Ctx.fail(Letter.Written, diag::err_unknown_memory_kind, spell(Letter));
    return std::nullopt;
  }
  const bool CountsGpus = info(*Chosen).IndexedBy == DeviceClass::Gpu;
  if (CountsGpus && On.isCpu()) {
    Ctx.fail(Letter.Written, diag::err_memory_kind_needs_gpu,
             info(*Chosen).Description, On.str());
    return std::nullopt;
  }
  if (!CountsGpus && On.isGpu()) {
    Where.Kind = MemoryKind::PinnedNearGpu;
    if (!checkMemory({Where, Letter.Written}, Ctx.Target, Ctx.Diags))
      return std::nullopt;
    Where.Index = *Ctx.Target.numaOf(Where);
  }
  Where.Kind = *Chosen;
  return checkMemory({Where, Letter.Written}, Ctx.Target, Ctx.Diags)
             ? std::optional(Where)
             : std::nullopt;
}

/// As its path is written: "row.v[1][3]".
std::string LayoutRun::nameBuffer(StringRef Array) const {
  const Instance &In = *Here->In;
  std::string Name = (In.Shape->Declared.Text + "." + Array).str();
  for (const uint32_t Copy : In.Copies)
    Name += formatv("[{0}]", Copy);
  if (!In.Shape->IsOneTile)
    Name += formatv("[{0}]", *In.tiles().find(Placed.localPoint(*Here)));
  return Name;
}

Value LayoutRun::addArray(const ast::Array &S, const Value &Type,
                          ArrayRef<Value> Extents) {
  if (Type.Launch)
    return Script.rejectLaunch(Type, LaunchUse::Type);
  const std::optional<Memory> Where = chooseMemory(S.Where);
  Value Whole =
      Builder.addArray({nameBuffer(S.Declared.Text), S.Declared.Range}, Type,
                       Extents, Where, Script.evaluateIfGiven(S.Initial));
  if (Whole.isValid() && trailInKernel().empty())
    Arrays[Here->Tile].try_emplace(S.Declared.Text, Whole);
  Whole.Launch = Extents.front().Launch;
  return Whole;
}

Value LayoutRun::addSockets(const ast::Named &S, bool IsOut) {
  const std::optional<Value> Length = Script.evaluateIfGiven(S.Value);
  std::optional<int64_t> Count;
  if (Length)
    Count = Ctx.requireInteger(*Length, "the number of sockets", 0);
  if (Length && !Count)
    return Invalid{};
  const SocketName Name =
      trailInKernel().empty()
          ? Wires.publicName(S.Label.Text)
          : Wires.privateName(S.Label.Range, trailInKernel());
  Value Sockets = Wires.declare(Here->Tile, S.Label, Name, IsOut, Count);
  Sockets.Launch = Length ? Length->Launch : 0;
  return Sockets;
}

bool LayoutRun::checkDirection(const Value &Mention, bool Sends,
                               bool IsInForall) {
  if (!Mention.is<Socket>())
    return true;
  const SocketGroup &G = Wires.groupOf(Mention.get<Socket>().Id);
  if (IsInForall)
    Ctx.fail(Mention.Written, diag::err_socket_in_forall);
  else if (G.IsOut != Sends)
    Ctx.Diags
        .report(Mention.Written, diag::err_socket_direction, G.Declared.Text,
                G.IsOut)
        .note(G.Declared.Range, diag::note_declared_here, G.Declared.Text);
  return !IsInForall && G.IsOut == Sends;
}

static bool isSocketList(const Value &V) {
  return V.is<List>() &&
         llvm::all_of(V.get<List>().Items,
                      [](const Value &Item) { return Item.is<Socket>(); });
}

bool LayoutRun::addStatement(AssignmentParts Parts) {
  bool IsSound = Parts.Result.isValid();
  if (llvm::any_of(Parts.Destinations, isSocketList)) {
    for (const Value &D : std::exchange(Parts.Destinations, {})) {
      if (!isSocketList(D))
        Parts.Destinations.push_back(D);
      else if (D.Launch)
        Parts.Destinations.emplace_back(
            Script.rejectLaunch(D, LaunchUse::Operands));
      else
        for (const Value &Item : D.get<List>().Items)
          Parts.Destinations.emplace_back(Item.get<Socket>(), D.Written);
    }
  }
  if (Parts.Result.is<Socket>())
    Parts.Result = Value(toSocketExpr(Parts.Result), Parts.Result.Written);

  TileStatement S{std::move(Parts), currentCalls()};
  const bool IsInForall = !S.Parts.Indices.empty();
  for (const Value &D : S.Parts.Destinations)
    IsSound &= D.isValid() && checkDirection(D, /*Sends=*/true, IsInForall);
  for (const SocketExpr::Item &Item : S.items())
    IsSound &= checkDirection(Item.Leaf, /*Sends=*/false, IsInForall);
  if (!IsSound || !Ctx.growLayout(S.weight(), S.Parts.Written))
    return false;
  // An empty range of sockets is nowhere to send to.
  if (S.Parts.Destinations.empty() && S.items().empty())
    return true;
  Active->Key.addStatement(S);
  std::deque<TileStatement> &Own = Programs[Here->Tile].Statements;
  Own.push_back(std::move(S));
  // A runaway loop in one kernel need not use up what is meant for all tiles.
  return Ctx.checkLimit(std::ssize(Own), Ctx.Limits.Operations,
                        Own.back().Parts.Written, diag::err_program_size_limit);
}

std::optional<LayoutRun::SocketChoice>
LayoutRun::chooseOwnSockets(const Value &V) {
  const ArrayRef<Value> Items =
      V.is<List>() ? ArrayRef(V.get<List>().Items) : ArrayRef(V);
  if (Items.empty() || (!V.is<Socket>() && !isSocketList(V))) {
    Ctx.reject(V, "a socket, or a range of them");
    return std::nullopt;
  }
  const SocketId First = Items.front().get<Socket>().Id;
  const SocketGroup &G = Wires.groupOf(First);
  for (const auto &[Index, Item] : llvm::enumerate(Items)) {
    const SocketId Id = Item.get<Socket>().Id;
    if (Id != First + Index || &Wires.groupOf(Id) != &G) {
      Ctx.reject(V, "a socket, or a range of them");
      return std::nullopt;
    }
  }
  SocketChoice Choice{G.Name, V.Written};
  if (G.IsArray)
    Choice.Index =
        Value(Range{First - G.First, int64_t(Items.size())}, V.Written);
  return Choice;
}

bool LayoutRun::addPaint(const ast::Paint &S, SourceRange Where) {
  if (const std::optional<Value> On = Script.evaluateIfGiven(S.On)) {
    const auto *Senders = Ctx.require<Region>(*On, "a region");
    if (!Senders || !Senders->Tiles->contains(Placed.localPoint(*Here)))
      return Senders != nullptr;
  }
  const Value Start = Script.evaluate(*S.From), End = Script.evaluate(*S.Into);
  auto IsEmpty = [](const Value &V) {
    return V.is<List>() && V.itemCount() == 0;
  };
  if (IsEmpty(Start) && IsEmpty(End))
    return true;
  const std::optional<SocketChoice> From = chooseOwnSockets(Start),
                                    Into = chooseOwnSockets(End);
  if (!From || !Into)
    return false;
  Stroke Line{*Here, *From, *Into, Where};
  Line.Calls = currentCalls();
  if (!aim(Line, S))
    return false;
  KernelStrokes.push_back(std::move(Line));
  return true;
}
