//===- Decode.cpp - From FlatBuffers to a plan ----------------------------===//

#include "Machine/MachineFile.h"
#include "Plan/Schema_generated.h"
#include "Plan/Sections.h"
#include "llvm/Support/Endian.h"

using namespace tb;

namespace {

/// A value that this version does not know is noted and replaced by a harmless
/// one, so that the functions below can return plain values.
class Decoder {
public:
  Expected<Plan> decode(const stored::Communication &Main,
                        const stored::Code &Code);

private:
  template <typename List, typename Stored> List list(const Stored *Items) {
    List Decoded;
    if (Items)
      for (const auto *Item : *Items)
        Decoded.push_back(decode(*Item));
    return Decoded;
  }
  /// Of structs, which in a damaged list need not be aligned.
  template <typename List, typename Stored>
  List list(const flatbuffers::Vector<const Stored *> *Items) {
    List Decoded;
    for (size_t At = 0; Items && At < Items->size(); ++At) {
      Stored Item;
      std::memcpy(&Item, Items->Data() + At * sizeof Item, sizeof Item);
      Decoded.push_back(decode(Item));
    }
    return Decoded;
  }
  template <typename T, typename Stored>
  std::vector<T> vector(const Stored *Items) {
    return list<std::vector<T>>(Items);
  }
  /// Copied byte by byte: a damaged list need not be aligned.
  template <typename List, typename T>
  List numbers(const flatbuffers::Vector<T> *Items) {
    List Decoded;
    for (size_t At = 0; Items && At < Items->size(); ++At)
      Decoded.push_back(llvm::support::endian::read<T>(
          Items->Data() + At * sizeof(T), llvm::endianness::little));
    return Decoded;
  }
  template <typename Enum>
  Enum enumerator(uint8_t Value, Enum Last, StringRef What) {
    return known(Value <= uint8_t(Last) ? std::optional(Enum(Value))
                                        : std::nullopt,
                 What);
  }
  template <typename T> T known(std::optional<T> Value, StringRef What) {
    if (!Value)
      Unknown = What;
    return Value.value_or(T{});
  }
  ElementType elementType(uint8_t Value) {
    return enumerator(Value, ElementType(allElementTypes().size() - 1),
                      "element type");
  }
  std::string text(const flatbuffers::String *Text) {
    return Text ? Text->str() : "";
  }
  Options
  options(const flatbuffers::Vector<flatbuffers::Offset<stored::Setting>>
              *Settings);
  Memory memory(const stored::Device &D);

  std::string decode(const flatbuffers::String &Text) { return Text.str(); }
  Origin decode(const stored::Origin &O) { return {{O.file()}, O.line()}; }
  View::Axis decode(const stored::Axis &A);
  Term decode(const stored::Term &T);
  Step::Operand decode(const stored::Operand &O) {
    return {elementType(O.type()), O.axes()};
  }
  View decode(const stored::View &V);
  Buffer decode(const stored::Buffer &B);
  Computation decode(const stored::Computation &C);
  Sharer decode(const stored::Sharer &S) {
    return {decode(*S.on()), S.subexecs()};
  }
  Statement decode(const stored::Statement &S);
  Observation decode(const stored::Observation &O);
  Print decode(const stored::Print &P);
  Expectation decode(const stored::Expectation &E);
  Rate decode(const stored::Rate &R);
  Executor decode(const stored::Device &D);
  Variant decode(const stored::Variant &V) {
    return {text(V.kernel()), text(V.constants())};
  }
  Tile decode(const stored::Tile &T) {
    return {T.x(), T.y(), decode(*T.on()), T.code()};
  }
  Route decode(const stored::Route &R);
  Layout decode(const stored::Layout &L);
  Test decode(const stored::Test &T);
  Portion decode(const stored::Portion &P);
  Operation decode(const stored::Operation &Op);
  Wait decode(const stored::Wait &W);
  Command decode(const stored::Command &C);
  Queue decode(const stored::Queue &Q);
  Schedule decode(const stored::Schedule &S) {
    return {vector<Queue>(S.queues())};
  }
  Step decode(const stored::Step &S);
  Kernel decode(const stored::Kernel &K);
  Module decode(const stored::Module &M);

  StringRef Unknown;
};

using Shape = SmallVector<int64_t, 1>;

} // namespace

Options Decoder::options(
    const flatbuffers::Vector<flatbuffers::Offset<stored::Setting>> *Settings) {
  Options Decoded;
  if (Settings)
    for (const stored::Setting *S : *Settings)
      Decoded.set({known(findOption(S->name()->str()), "option"), S->value(),
                   flatbuffers::GetString(S->text())});
  return Decoded;
}

Memory Decoder::memory(const stored::Device &D) {
  return {known(findMemoryKind(D.letter()), "kind of memory"), D.rank(),
          D.index()};
}

Executor Decoder::decode(const stored::Device &D) {
  return {known(findExecutorKind(D.letter()), "kind of executor"),
          D.rank(),
          D.index(),
          D.sub_index(),
          D.slot(),
          D.subslot()};
}

View::Axis Decoder::decode(const stored::Axis &A) {
  stored::Axis Aligned;
  std::memcpy(&Aligned, reinterpret_cast<const char *>(&A), sizeof Aligned);
  return {Aligned.extent(), Aligned.stride()};
}

Term Decoder::decode(const stored::Term &T) {
  return {enumerator(T.op(), Opcode::Sum, "operator"), elementType(T.type()),
          T.index()};
}

View Decoder::decode(const stored::View &V) {
  return {V.buffer(), V.offset(), list<decltype(View::Axes)>(V.axes())};
}

Buffer Decoder::decode(const stored::Buffer &B) {
  return {text(B.name()),
          decode(*B.declared()),
          B.where() ? std::optional(memory(*B.where())) : std::nullopt,
          elementType(B.type()),
          numbers<Shape>(B.shape()),
          B.byte_offset(),
          {enumerator(B.initial_form(), Contents::Kind::Compressible,
                      "kind of contents"),
           B.initial_value(), numbers<std::vector<uint8_t>>(B.initial_bytes())},
          enumerator(B.use(), Buffer::Role::Staging, "kind of buffer")};
}

Computation Decoder::decode(const stored::Computation &C) {
  return {{vector<Term>(C.terms())},
          vector<View>(C.sources()),
          numbers<std::vector<ElementBits>>(C.scalars())};
}

Statement Decoder::decode(const stored::Statement &S) {
  return {enumerator(S.form(), Statement::Kind::Hop, "kind of statement"),
          decode(*S.written()),
          text(S.text()),
          decode(*S.on()),
          vector<View>(S.destinations()),
          decode(*S.reads()),
          S.length(),
          options(S.settings()),
          S.is_resizable(),
          S.tile(),
          S.is_elided(),
          vector<Sharer>(S.sharers())};
}

Observation Decoder::decode(const stored::Observation &O) {
  return {decode(*O.reads()), numbers<std::vector<bool>>(O.is_old()),
          numbers<Shape>(O.shape())};
}

Print Decoder::decode(const stored::Print &P) {
  return {decode(*P.written()), text(P.label()), decode(*P.value())};
}

Expectation Decoder::decode(const stored::Expectation &E) {
  return {enumerator(E.form(), Expectation::Kind::BandwidthSum,
                     "kind of expectation"),
          decode(*E.written()),
          text(E.text()),
          enumerator(E.relation(), Comparison::GreaterEqual, "comparison"),
          decode(*E.left()),
          decode(*E.right()),
          E.limit(),
          numbers<std::vector<StatementId>>(E.covers()),
          E.is_proved(),
          E.is_of_predicted()};
}

Rate Decoder::decode(const stored::Rate &R) {
  return {text(R.label()), R.bytes()};
}

Route Decoder::decode(const stored::Route &R) {
  return {decode(*R.written()), text(R.name()),
          numbers<std::vector<TileId>>(R.path()), vector<Executor>(R.movers()),
          R.messages()};
}

Layout Decoder::decode(const stored::Layout &L) {
  return {L.width(), L.height(), vector<Tile>(L.tiles()),
          vector<Route>(L.routes())};
}

Test Decoder::decode(const stored::Test &T) {
  return {text(T.name()),
          decode(*T.declared()),
          vector<std::string>(T.echoes()),
          options(T.settings()),
          vector<Buffer>(T.buffers()),
          vector<Statement>(T.statements()),
          vector<Print>(T.prints()),
          vector<Expectation>(T.expectations()),
          decode(*T.placed()),
          vector<Rate>(T.rates())};
}

Portion Decoder::decode(const stored::Portion &P) {
  return {enumerator(P.does(), Portion::Task::StageWhole, "kind of portion"),
          P.share(),
          {P.begin(), P.end()},
          P.chunk(),
          P.chunks()};
}

Operation Decoder::decode(const stored::Operation &Op) {
  return {Op.statement(),
          vector<View>(Op.sources()),
          vector<View>(Op.destinations()),
          numbers<std::vector<ElementBits>>(Op.scalars()),
          Op.length(),
          Op.grain(),
          Op.subexecs(),
          Op.step_index(),
          Op.sub_index(),
          Op.band(),
          Op.part() ? std::optional(decode(*Op.part())) : std::nullopt};
}

Wait Decoder::decode(const stored::Wait &W) {
  return {W.queue(), W.command(), W.lead(),
          enumerator(W.visibility(), Scope::System, "scope")};
}

Command Decoder::decode(const stored::Command &C) {
  return {vector<Operation>(C.operations()), C.kernel(), C.pieces(),
          vector<Wait>(C.waits())};
}

Queue Decoder::decode(const stored::Queue &Q) {
  return {decode(*Q.on()), vector<Command>(Q.commands())};
}

Step Decoder::decode(const stored::Step &S) {
  std::vector<Step::Path> Paths;
  for (const uint8_t Path : numbers<std::vector<uint8_t>>(S.paths()))
    Paths.push_back(enumerator(Path, Step::Path::Uniform, "path to memory"));
  return {enumerator(S.form(), Step::Kind::Contraction, "kind of step"),
          {vector<Term>(S.terms())},
          vector<Step::Operand>(S.sources()),
          vector<Step::Operand>(S.destinations()),
          S.unroll(),
          S.word(),
          enumerator(S.bypass(), Nontemporal::Auto, "cache policy"),
          S.pads(),
          std::move(Paths),
          {enumerator(S.subexec(), SubexecKind::Wave, "kind of sub-executor"),
           S.is_one_team(),
           enumerator(S.wave_order(), WaveOrder::Cwu, "order of waves")}};
}

Kernel Decoder::decode(const stored::Kernel &K) {
  return {text(K.name()), K.is_for_gpu(), K.block(), K.picks_xcc(),
          vector<Step>(K.steps())};
}

Module Decoder::decode(const stored::Module &M) {
  return {text(M.target()), numbers<std::vector<KernelId>>(M.kernels()),
          text(M.code())};
}

Expected<Plan> Decoder::decode(const stored::Communication &Main,
                               const stored::Code &Code) {
  Expected<Machine> Target = machineFromJson(Main.machine()->str());
  if (!Target)
    return failure("its machine is wrong: {0}", toString(Target.takeError()));
  Plan Decoded{std::move(*Target),
               {vector<std::string>(Main.files()), options(Main.defaults()),
                vector<Test>(Main.tests()),
                vector<std::string>(Main.last_echoes()),
                vector<Variant>(Main.variants())},
               vector<Schedule>(Main.schedules()),
               vector<Kernel>(Main.kernels()),
               vector<Module>(Code.modules())};
  if (!Unknown.empty())
    return failure("it has an unknown {0}", Unknown);
  return Decoded;
}

/// Null unless \p Bytes are safe to read as a Root.
template <typename Root>
static const Root *verifiedRoot(const std::string &Bytes) {
  if (Bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE)
    return nullptr;
  // A table takes four bytes or more, unless damage has made tables shared.
  flatbuffers::Verifier Check(
      reinterpret_cast<const uint8_t *>(Bytes.data()), Bytes.size(),
      /*max_depth=*/64, /*max_tables=*/Bytes.size() / 4);
  return Check.VerifyBuffer<Root>(nullptr)
             ? flatbuffers::GetRoot<Root>(Bytes.data())
             : nullptr;
}

Expected<Plan> tb::decodeSections(const Sections &Bytes) {
  const auto *Main = verifiedRoot<stored::Communication>(Bytes.Communication);
  const auto *Code = verifiedRoot<stored::Code>(Bytes.Code);
  if (!Main || !Code)
    return failure("its {0} section is malformed",
                   Main ? "kernel" : "communication");
  return Decoder().decode(*Main, *Code);
}
