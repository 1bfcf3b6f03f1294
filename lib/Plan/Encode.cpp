//===- Encode.cpp - From a plan to FlatBuffers ----------------------------===//
//
// Parts are encoded one statement at a time, never as the arguments of one
// call, whose order is up to the compiler: equal plans must give equal bytes.
//
//===----------------------------------------------------------------------===//

#include "Machine/MachineFile.h"
#include "Plan/Schema_generated.h"
#include "Plan/Sections.h"

using namespace tb;
using flatbuffers::Offset;

namespace {

class Encoder {
public:
  std::string communication(const Plan &P);
  std::string code(const Plan &P);

private:
  template <typename Range> auto list(const Range &Items) {
    std::vector<decltype(encode(*Items.begin()))> Encoded;
    for (const auto &Item : Items)
      Encoded.push_back(encode(Item));
    if constexpr (requires { Encoded.front().IsNull(); })
      return Out.CreateVector(Encoded);
    else
      return Out.CreateVectorOfStructs(Encoded);
  }
  template <typename Range> auto numbers(const Range &Items) {
    return Out.CreateVector(std::vector(Items.begin(), Items.end()));
  }
  template <typename Root> std::string finish(Offset<Root> Table) {
    Out.Finish(Table);
    return {Out.GetBufferPointer(), Out.GetBufferPointer() + Out.GetSize()};
  }

  stored::Origin encode(const Origin &O) { return {O.Range.File, O.Line}; }
  stored::Axis encode(const View::Axis &A) { return {A.Extent, A.Stride}; }
  stored::Term encode(const Term &T) {
    return {uint8_t(T.Op), uint8_t(T.Type), T.Index};
  }
  stored::Operand encode(const Step::Operand &O) {
    return {uint8_t(O.Type), O.Axes};
  }
  Offset<flatbuffers::String> encode(const std::string &Text) {
    return Out.CreateString(Text);
  }
  Offset<stored::Setting> encode(const Options::Setting &S);
  Offset<stored::Device> encode(const Memory &M);
  Offset<stored::Device> encode(const Executor &E);
  Offset<stored::View> encode(const View &V);
  Offset<stored::Buffer> encode(const Buffer &B);
  Offset<stored::Computation> encode(const Computation &C);
  Offset<stored::Sharer> encode(const Sharer &S) {
    return stored::CreateSharer(Out, encode(S.On), S.Subexecs);
  }
  Offset<stored::Statement> encode(const Statement &S);
  Offset<stored::Observation> encode(const Observation &O);
  Offset<stored::Print> encode(const Print &P);
  Offset<stored::Expectation> encode(const Expectation &E);
  Offset<stored::Rate> encode(const Rate &R);
  Offset<stored::Variant> encode(const Variant &V);
  Offset<stored::Tile> encode(const Tile &T);
  Offset<stored::Route> encode(const Route &R);
  Offset<stored::Layout> encode(const Layout &L);
  Offset<stored::Test> encode(const Test &T);
  Offset<stored::Portion> encode(const Portion &P) {
    return stored::CreatePortion(Out, uint8_t(P.Does), P.Share, P.Indices.Begin,
                                 P.Indices.End, P.Chunk, P.Chunks);
  }
  Offset<stored::Operation> encode(const Operation &Op);
  Offset<stored::Wait> encode(const Wait &W);
  Offset<stored::Command> encode(const Command &C);
  Offset<stored::Queue> encode(const Queue &Q);
  Offset<stored::Schedule> encode(const Schedule &S);
  Offset<stored::Step> encode(const Step &S);
  Offset<stored::Kernel> encode(const Kernel &K);
  Offset<stored::Module> encode(const Module &M);

  flatbuffers::FlatBufferBuilder Out;
};

} // namespace

Offset<stored::Setting> Encoder::encode(const Options::Setting &S) {
  const auto Name = Out.CreateSharedString(info(S.Which).Name.str());
  return stored::CreateSetting(
      Out, Name, S.Value, S.Text.empty() ? 0 : Out.CreateSharedString(S.Text));
}

Offset<stored::Device> Encoder::encode(const Memory &M) {
  return stored::CreateDevice(Out, info(M.Kind).Letter[0], M.Rank, M.Index);
}

Offset<stored::Device> Encoder::encode(const Executor &E) {
  return stored::CreateDevice(Out, info(E.Kind).Letter[0], E.Rank, E.Index,
                              E.SubIndex, E.Slot, E.Subslot);
}

Offset<stored::View> Encoder::encode(const View &V) {
  return stored::CreateView(Out, V.Buffer, V.Offset, list(V.Axes));
}

Offset<stored::Buffer> Encoder::encode(const Buffer &B) {
  const auto Name = encode(B.Name);
  const auto Declared = encode(B.Declared);
  const auto Where = B.Where ? encode(*B.Where) : 0;
  const auto Shape = numbers(B.Shape);
  const auto Bytes = Out.CreateVector(B.Initial.Bytes);
  return stored::CreateBuffer(Out, Name, &Declared, Where, uint8_t(B.Type),
                              Shape, B.ByteOffset, uint8_t(B.Initial.Form),
                              B.Initial.Value, Bytes, uint8_t(B.Use));
}

Offset<stored::Computation> Encoder::encode(const Computation &C) {
  const auto Terms = list(C.Value.Terms);
  const auto Sources = list(C.Sources);
  return stored::CreateComputation(Out, Terms, Sources, numbers(C.Scalars));
}

Offset<stored::Statement> Encoder::encode(const Statement &S) {
  const auto Written = encode(S.Written);
  const auto Text = encode(S.Text);
  const auto On = encode(S.On);
  const auto Destinations = list(S.Destinations);
  const auto Reads = encode(S.Reads);
  const auto Sharers = list(S.Sharers);
  return stored::CreateStatement(
      Out, uint8_t(S.Form), &Written, Text, On, Destinations, Reads, S.Length,
      list(S.Settings.settings()), S.IsResizable, S.Tile, S.IsElided, Sharers);
}

Offset<stored::Observation> Encoder::encode(const Observation &O) {
  const auto Reads = encode(O.Reads);
  const auto IsOld = Out.CreateVector(O.IsOld);
  return stored::CreateObservation(Out, Reads, IsOld, numbers(O.Shape));
}

Offset<stored::Print> Encoder::encode(const Print &P) {
  const auto Written = encode(P.Written);
  const auto Label = encode(P.Label);
  return stored::CreatePrint(Out, &Written, Label, encode(P.Value));
}

Offset<stored::Expectation> Encoder::encode(const Expectation &E) {
  const auto Written = encode(E.Written);
  const auto Text = encode(E.Text);
  const auto Left = encode(E.Left);
  const auto Right = encode(E.Right);
  return stored::CreateExpectation(
      Out, uint8_t(E.Form), &Written, Text, uint8_t(E.Relation), Left, Right,
      E.Limit, numbers(E.Covers), E.IsProved, E.IsOfPredicted);
}

Offset<stored::Rate> Encoder::encode(const Rate &R) {
  return stored::CreateRate(Out, encode(R.Label), R.Bytes);
}

Offset<stored::Variant> Encoder::encode(const Variant &V) {
  const auto Kernel = encode(V.Kernel);
  return stored::CreateVariant(Out, Kernel, encode(V.Constants));
}

Offset<stored::Tile> Encoder::encode(const Tile &T) {
  return stored::CreateTile(Out, T.X, T.Y, encode(T.On), T.Code);
}

Offset<stored::Route> Encoder::encode(const Route &R) {
  const auto Written = encode(R.Written);
  const auto Name = encode(R.Name);
  const auto Path = numbers(R.Path);
  return stored::CreateRoute(Out, &Written, Name, Path, list(R.Movers),
                             R.Messages);
}

Offset<stored::Layout> Encoder::encode(const Layout &L) {
  const auto Tiles = list(L.Tiles);
  return stored::CreateLayout(Out, L.Width, L.Height, Tiles, list(L.Routes));
}

Offset<stored::Test> Encoder::encode(const Test &T) {
  const auto Name = encode(T.Name);
  const auto Declared = encode(T.Declared);
  const auto Echoes = list(T.Echoes);
  const auto Settings = list(T.Settings.settings());
  const auto Buffers = list(T.Buffers);
  const auto Statements = list(T.Statements);
  const auto Prints = list(T.Prints);
  const auto Expectations = list(T.Expectations);
  const auto Rates = list(T.Rates);
  return stored::CreateTest(Out, Name, &Declared, Echoes, Settings, Buffers,
                            Statements, Prints, Expectations, encode(T.Placed),
                            Rates);
}

Offset<stored::Operation> Encoder::encode(const Operation &Op) {
  const auto Sources = list(Op.Sources);
  const auto Destinations = list(Op.Destinations);
  const auto Part = Op.Part ? encode(*Op.Part) : 0;
  return stored::CreateOperation(
      Out, Op.Statement, Sources, Destinations, numbers(Op.Scalars), Op.Length,
      Op.Grain, Op.Subexecs, Op.StepIndex, Op.SubIndex, Op.Band, Part);
}

Offset<stored::Wait> Encoder::encode(const Wait &W) {
  return stored::CreateWait(Out, W.Queue, W.Command, W.Lead,
                            uint8_t(W.Visibility));
}

Offset<stored::Command> Encoder::encode(const Command &C) {
  const auto Operations = list(C.Operations);
  return stored::CreateCommand(Out, Operations, C.Kernel, C.Pieces,
                               list(C.Waits));
}

Offset<stored::Queue> Encoder::encode(const Queue &Q) {
  const auto On = encode(Q.On);
  return stored::CreateQueue(Out, On, list(Q.Commands));
}

Offset<stored::Schedule> Encoder::encode(const Schedule &S) {
  return stored::CreateSchedule(Out, list(S.Queues));
}

Offset<stored::Step> Encoder::encode(const Step &S) {
  const auto Terms = list(S.Value.Terms);
  const auto Sources = list(S.Sources);
  const auto Paths =
      Out.CreateVectorScalarCast<uint8_t>(S.Paths.data(), S.Paths.size());
  return stored::CreateStep(
      Out, uint8_t(S.Form), Terms, Sources, list(S.Destinations), S.Unroll,
      S.Word, uint8_t(S.Bypass), S.Pads, Paths, uint8_t(S.Lanes.Subexec),
      S.Lanes.IsOneTeam, uint8_t(S.Lanes.Order));
}

Offset<stored::Kernel> Encoder::encode(const Kernel &K) {
  const auto Name = encode(K.Name);
  return stored::CreateKernel(Out, Name, K.IsForGpu, K.Block, K.PicksXcc,
                              list(K.Steps));
}

Offset<stored::Module> Encoder::encode(const Module &M) {
  const auto Target = encode(M.Target);
  const auto Kernels = numbers(M.Kernels);
  return stored::CreateModule(Out, Target, Kernels, encode(M.Code));
}

std::string Encoder::communication(const Plan &P) {
  const auto Target = encode(machineToJson(P.Target));
  const auto Files = list(P.Source.Files);
  const auto Defaults = list(P.Source.Defaults.settings());
  const auto Tests = list(P.Source.Tests);
  const auto LastEchoes = list(P.Source.LastEchoes);
  const auto Schedules = list(P.Schedules);
  const auto Kernels = list(P.Kernels);
  return finish(stored::CreateCommunication(Out, Target, Files, Defaults, Tests,
                                            LastEchoes, Schedules, Kernels,
                                            list(P.Source.Variants)));
}

std::string Encoder::code(const Plan &P) {
  return finish(stored::CreateCode(Out, list(P.Modules)));
}

Sections tb::encodeSections(const Plan &P) {
  return {Encoder().communication(P), Encoder().code(P)};
}
