//===- DiagnosticJson.cpp - Diagnostics as JSON ---------------------------===//

#include "Basic/DiagnosticExport.h"
#include "Basic/DiagnosticPrinter.h"
#include "Basic/Position.h"

#include "llvm/Support/JSON.h"

using namespace tb;
namespace json = llvm::json;

namespace {

class JsonWriter {
public:
  JsonWriter(raw_ostream &OS, const SourceManager &Sources)
      : Out(OS, /*IndentSize=*/2), Places(Sources) {}

  void write(ArrayRef<const Diagnostic *> All, StringRef Failure);

private:
  void writeDiagnostic(const Diagnostic &Diag);
  void writeFailure(StringRef Failure);
  void writeLocation(SourceRange Range);
  void writePosition(StringRef Key, SourceRange At);

  json::OStream Out;
  PositionFinder Places;
};

} // namespace

void JsonWriter::writePosition(StringRef Key, SourceRange At) {
  Out.attributeObject(Key, [&] {
    const Position Place = Places.find(At, ColumnUnit::Character);
    Out.attribute("line", Place.Line);
    Out.attribute("column", Place.Column);
    Out.attribute("byte_column", Places.find(At, ColumnUnit::Byte).Column);
  });
}

void JsonWriter::writeLocation(SourceRange Range) {
  if (!Range.isValid())
    return Out.attribute("location", nullptr);
  Out.attributeObject("location", [&] {
    Out.attribute("file", asUtf8(Places.Sources.name(Range.File)));
    writePosition("begin", Range);
    writePosition("end", Range.after());
  });
}

void JsonWriter::writeDiagnostic(const Diagnostic &Diag) {
  Out.object([&] {
    Out.attribute("severity", severityName(Diag.Level));
    Out.attribute("name", Diag.Kind->Name);
    Out.attribute("message", asUtf8(Diag.Message));
    writeLocation(Diag.Range);
    Out.attributeArray("fixits", [&] {
      for (const FixIt &Fix : Diag.FixIts)
        Out.object([&] {
          writeLocation(Fix.Range);
          Out.attribute("replacement", asUtf8(Fix.Replacement));
        });
    });
    Out.attributeArray("notes", [&] {
      for (const Diagnostic &Note : Diag.Notes)
        writeDiagnostic(Note);
    });
  });
}

void JsonWriter::writeFailure(StringRef Failure) {
  Out.object([&] {
    Out.attribute("severity", severityName(Severity::Error));
    Out.attribute("name", nullptr);
    Out.attribute("message", asUtf8(Failure));
    writeLocation({});
    Out.attribute("fixits", json::Array());
    Out.attribute("notes", json::Array());
  });
}

void JsonWriter::write(ArrayRef<const Diagnostic *> All, StringRef Failure) {
  Out.object([&] {
    Out.attribute("schema", 1);
    Out.attributeArray("diagnostics", [&] {
      for (const Diagnostic *Diag : All)
        writeDiagnostic(*Diag);
      if (!Failure.empty())
        writeFailure(Failure);
    });
  });
}

void tb::printDiagnosticsAsJson(raw_ostream &OS, const DiagnosticEngine &Diags,
                                StringRef Failure) {
  JsonWriter(OS, Diags.sources()).write(inReadingOrder(Diags), Failure);
  OS << '\n';
}
