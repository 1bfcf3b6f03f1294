//===- MachineFile.cpp - A Machine as JSON --------------------------------===//
//
// Each record lists its keys once, in a `fields` function that both the writer
// and the reader walk, so that the two cannot drift apart.
//
//===----------------------------------------------------------------------===//

#include "Machine/MachineFile.h"
#include "Basic/JsonInput.h"
#include "Basic/Printable.h"
#include "Basic/Text.h"
#include "Machine/Wiring.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace tb;
namespace json = llvm::json;

static constexpr StringRef VersionKey = "tb_machine";
static constexpr unsigned Version = 1;

static void fields(auto &Visit, NumaNode &Node) {
  Visit("os_index", Node.OsIndex);
  Visit("cores", Node.Cores);
  Visit("cpus", Node.Cpus);
  Visit("memory_bytes", Node.MemoryBytes);
  Visit("cache_bytes", Node.CacheBytes);
}

static void fields(auto &Visit, Gpu &Device) {
  Visit("name", Device.Name);
  Visit("vendor", Device.Vendor);
  Visit("arch", Device.Arch);
  Visit("pci", Device.PciAddress);
  Visit("compute_units", Device.ComputeUnits);
  Visit("xccs", Device.Xccs);
  Visit("dma_engines", Device.DmaEngines);
  Visit("memory_bytes", Device.MemoryBytes);
  Visit("host_accessible", Device.IsHostAccessible);
  Visit("numa", Device.Numa);
  Visit("nearest_nics", Device.NearestNics);
}

static void fields(auto &Visit, Nic &Card) {
  Visit("name", Card.Name);
  Visit("pci", Card.PciAddress);
  Visit("numa", Card.Numa);
  Visit("active", Card.IsActive);
}

static void fields(auto &Visit, GpuPath &Path) {
  Visit("from", Path.From);
  Visit("to", Path.To);
  Visit("over", Path.Over);
  Visit("hops", Path.Hops);
}

static void fields(auto &Visit, Figure &Fact) {
  Visit("of", Fact.Of);
  Visit("is", Fact.Is);
  Visit("by", Fact.By);
  Visit("access", Fact.Doing);
  Visit("value", Fact.Value);
  Visit("estimate", Fact.IsEstimate);
  Visit("source", Fact.Source);
}

namespace {

/// One or several links, with their ends as they are written.
struct LinkRecord {
  std::string From, To;
  Wiring::Link Like;
};

struct MachineFile {
  unsigned FileVersion = Version;
  Machine Contents;
  /// For whoever reads the file; it is not kept.
  std::vector<std::string> Notes;
  std::vector<LinkRecord> Links;
  std::vector<Figure> Figures;
};

} // namespace

static void fields(auto &Visit, LinkRecord &Record) {
  Visit("kind", Record.Like.Kind);
  Visit("from", Record.From);
  Visit("to", Record.To);
  Visit("count", Record.Like.Count);
  Visit("nominal", Record.Like.Nominal);
}

static void fields(auto &Visit, MachineFile &File) {
  Visit(VersionKey, File.FileVersion);
  Visit("name", File.Contents.Name);
  if constexpr (requires { Visit.ReadsNotes; })
    Visit("notes", File.Notes);
  Visit("ranks", File.Contents.Ranks);
  Visit("numa", File.Contents.Nodes);
  Visit("gpus", File.Contents.Gpus);
  Visit("nics", File.Contents.Nics);
  Visit("paths", File.Contents.Paths);
  Visit("links", File.Links);
  Visit("figures", File.Figures);
}

namespace {

/// Puts each device and each path on a line of its own.
class Writer {
public:
  explicit Writer(raw_ostream &OS, StringRef Between)
      : OS(OS), Comma(Between) {}

  void operator()(StringRef Key, auto &Value) {
    OS << Comma << '"' << Key << "\": ";
    write(Value);
  }

private:
  void write(bool &Flag) { OS << (Flag ? "true" : "false"); }
  void write(unsigned &Number) { OS << Number; }
  void write(uint64_t &Number) { OS << Number; }
  void write(double &Number) { OS << formatFigure(Number); }
  void write(Figure::Quantity &Is) { OS << json::Value(spelling(Is)); }
  void write(Figure::Engine &By) { OS << json::Value(spelling(By)); }
  void write(Figure::Access &Doing) { OS << json::Value(spelling(Doing)); }
  void write(GpuVendor &Vendor) { OS << json::Value(vendorName(Vendor)); }
  void write(GpuPath::Fabric &Over) { OS << json::Value(fabricName(Over)); }
  void write(std::string &Text) { OS << json::Value(asUtf8(Text)); }
  void write(std::vector<unsigned> &Numbers) {
    OS << '[';
    llvm::interleaveComma(Numbers, OS);
    OS << ']';
  }
  template <typename T> void write(std::optional<T> &Value) {
    if (Value)
      write(*Value);
    else
      OS << "null";
  }
  template <typename Record> void write(std::vector<Record> &Records) {
    OS << '[';
    llvm::ListSeparator Between(",");
    for (Record &Each : Records) {
      OS << Between << "\n    {";
      Writer Line(OS, ", ");
      fields(Line, Each);
      OS << '}';
    }
    OS << (Records.empty() ? "]" : "\n  ]");
  }

  raw_ostream &OS;
  llvm::ListSeparator Comma;
};

/// Each returns the first mistake as `gpus[2].numa: expected ...`, or nothing.
using Mistake = std::optional<std::string>;

/// A key that is left out keeps its default.
class Reader {
public:
  static constexpr bool ReadsNotes = true;

  template <typename Record>
  static Mistake readRecord(const json::Value &From, Record &Into) {
    const json::Object *Object = From.getAsObject();
    if (!Object)
      return " must be an object";
    Reader Fields(*Object);
    fields(Fields, Into);
    return Fields.First ? Fields.First : Fields.findUnknownKey();
  }

  void operator()(StringRef Key, auto &Into) {
    Known.push_back(Key);
    const json::Value *From = Object.get(Key);
    if (!From || First)
      return;
    if (Mistake Inner = read(*From, Into))
      First = "." + Key.str() + *Inner;
  }

private:
  explicit Reader(const json::Object &Object) : Object(Object) {}

  Mistake findUnknownKey() const {
    std::vector<std::string> Unknown;
    for (const auto &[Key, Value] : Object)
      if (!llvm::is_contained(Known, StringRef(Key)))
        Unknown.push_back(Key.str());
    if (Unknown.empty())
      return std::nullopt;
    return "." + *llvm::min_element(Unknown) + " is not a known key";
  }

  template <typename T, typename U>
  static Mistake take(std::optional<T> Value, U &Into, const char *Otherwise) {
    if (!Value)
      return Otherwise;
    Into = *Value;
    return std::nullopt;
  }
  template <typename Enum>
  static Mistake choose(const json::Value &From, Enum &Into,
                        StringRef (*Name)(Enum), Enum Last) {
    std::vector<std::string> Choices;
    for (unsigned Index = 0; Index <= unsigned(Last); ++Index) {
      Into = Enum(Index);
      if (From.getAsString() == Name(Into))
        return std::nullopt;
      Choices.push_back('"' + Name(Into).str() + '"');
    }
    return " must be " + joinAsProse(Choices, "or");
  }

  static Mistake read(const json::Value &From, bool &Into) {
    return take(From.getAsBoolean(), Into, " must be true or false");
  }
  static Mistake read(const json::Value &From, std::string &Into) {
    return take(From.getAsString(), Into, " must be a string");
  }
  /// Some programs write every number with a point.
  static std::optional<uint64_t> wholeNumberOf(const json::Value &From) {
    const std::optional<int64_t> Signed = From.getAsInteger();
    return Signed >= 0 ? uint64_t(*Signed) : From.getAsUINT64();
  }
  static Mistake read(const json::Value &From, uint64_t &Into) {
    return take(wholeNumberOf(From), Into,
                " must be a whole number, not negative");
  }
  static Mistake read(const json::Value &From, unsigned &Into) {
    std::optional<uint64_t> Number = wholeNumberOf(From);
    if (Number > INT32_MAX)
      return " is too large";
    return take(Number, Into, " must be a whole number, not negative");
  }
  static Mistake read(const json::Value &From, double &Into) {
    return take(From.getAsNumber(), Into, " must be a number");
  }
  static Mistake read(const json::Value &From, GpuVendor &Into) {
    return choose(From, Into, vendorName, GpuVendor::Nvidia);
  }
  static Mistake read(const json::Value &From, GpuPath::Fabric &Into) {
    return choose(From, Into, fabricName, GpuPath::Fabric::Unknown);
  }
  static Mistake read(const json::Value &From, Figure::Quantity &Into) {
    return choose(From, Into, spelling, Figure::Quantity::Latency);
  }
  static Mistake read(const json::Value &From, Figure::Engine &Into) {
    return choose(From, Into, spelling, Figure::Engine::Nic);
  }
  static Mistake read(const json::Value &From, Figure::Access &Into) {
    return choose(From, Into, spelling, Figure::Access::Write);
  }
  template <typename T>
  static Mistake read(const json::Value &From, std::optional<T> &Into) {
    return From.getAsNull() ? std::nullopt : read(From, Into.emplace());
  }
  template <typename T>
  static Mistake read(const json::Value &From, std::vector<T> &Into) {
    const json::Array *Array = From.getAsArray();
    if (!Array)
      return " must be an array";
    for (const json::Value &Element : *Array) {
      T &Added = Into.emplace_back();
      if constexpr (std::is_same_v<T, NumaNode>)
        Added.OsIndex = Into.size() - 1;
      Mistake Inner;
      if constexpr (std::is_aggregate_v<T>)
        Inner = readRecord(Element, Added);
      else
        Inner = read(Element, Added);
      if (Inner)
        return formatv("[{0}]{1}", Into.size() - 1, *Inner).str();
    }
    return std::nullopt;
  }

  const json::Object &Object;
  std::vector<StringRef> Known;
  Mistake First;
};

} // namespace

std::string tb::machineToJson(const Machine &M) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  MachineFile File{.Contents = M};
  if (M.Wired) {
    for (const Wiring::Link &Joining : M.Wired->Links)
      File.Links.push_back(
          {M.Wired->name(Joining.From), M.Wired->name(Joining.To), Joining});
    File.Figures = M.Wired->Figures;
  }
  Writer Keys(OS, ",\n  ");
  OS << "{\n  ";
  fields(Keys, File);
  OS << "\n}\n";
  return Text;
}

static Error wire(MachineFile &File) {
  if (File.Links.empty() && File.Figures.empty())
    return Error::success();
  Wiring Wired{.Figures = std::move(File.Figures)};
  for (const auto &[Index, Record] : llvm::enumerate(File.Links))
    if (Error Failed = Wired.connect(Record.From, Record.To, Record.Like))
      return failure("links[{0}]: {1}", Index, toString(std::move(Failed)));
  File.Contents.Wired = std::make_shared<Wiring>(std::move(Wired));
  return Error::success();
}

Expected<Machine> tb::machineFromJson(StringRef Text) {
  Expected<json::Value> Root = parseJson(Text);
  if (!Root)
    return Root.takeError();
  const json::Object *Object = Root->getAsObject();
  if (!Object || !Object->get(VersionKey))
    return failure("it has no \"{0}\" version; 'tbrun --describe' writes a "
                   "machine file",
                   VersionKey);
  if (const std::optional<int64_t> FileVersion = Object->getInteger(VersionKey);
      FileVersion && FileVersion != Version)
    return failure("it is a machine file of version {0}, and this program "
                   "reads version {1}",
                   *FileVersion, Version);

  MachineFile File;
  if (Mistake First = Reader::readRecord(*Root, File))
    return failure("{0}", StringRef(*First).drop_front());
  llvm::sort(File.Contents.Paths, [](const GpuPath &A, const GpuPath &B) {
    return std::tie(A.From, A.To) < std::tie(B.From, B.To);
  });
  if (Error Failed = wire(File))
    return Failed;
  Machine &M = File.Contents;
  if (Error Failed = M.verify())
    return Failed;
  if (M.Wired && !Object->get("paths"))
    M.Paths = M.Wired->paths(M);
  return std::move(M);
}
