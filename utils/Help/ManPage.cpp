//===- ManPage.cpp - Prints a program's help as a man page ----------------===//

#include "Help.h"

using namespace tb;
using namespace tb::help;

static std::string roff(StringRef Text) {
  // At the start of a line, a dot or an apostrophe would begin a request.
  std::string Escaped = "\\&";
  for (const char Letter : Text) {
    switch (Letter) {
    case '\\':
      Escaped += "\\e";
      break;
    case '-':
      Escaped += "\\-";
      break;
    case '\'':
      Escaped += "\\(aq";
      break;
    case '`':
      Escaped += "\\(ga";
      break;
    default:
      Escaped += Letter;
    }
  }
  return Escaped;
}

static void printFlag(raw_ostream &OS, const Flag &Which) {
  OS << ".TP\n\\fB" << roff(Which.Name) << "\\fR";
  if (!Which.Value.empty())
    OS << (Which.isLong() ? "=" : " ") << "\\fI" << roff(Which.Value) << "\\fR";
  OS << '\n' << roff(Which.Meaning) << '\n';
  if (Which.Choices.empty())
    return;
  OS << ".RS\n";
  for (const Choice &Each : Which.Choices)
    OS << ".TP 12\n\\fB" << roff(Each.Name) << "\\fR\n"
       << roff(Each.Meaning) << '\n';
  OS << ".RE\n";
}

static void printSection(raw_ostream &OS, const Section &Part) {
  if (Part.Flags.empty())
    OS << ".SH " << roff(StringRef(Part.Title).upper()) << '\n';
  else
    OS << ".SS " << roff(Part.Title) << '\n';
  for (const Flag &Which : Part.Flags)
    printFlag(OS, Which);
  ArrayRef<std::string> Lines = Part.Text;
  while (!Lines.empty() && Lines.back().empty())
    Lines = Lines.drop_back();
  if (Lines.empty())
    return;
  OS << ".PP\n.nf\n";
  for (const std::string &Line : Lines)
    OS << roff(Line) << '\n';
  OS << ".fi\n";
}

void help::printManPage(raw_ostream &OS, const Help &Of) {
  OS << ".TH " << StringRef(Of.Program).upper() << " 1 \"\" \"tbc " TB_VERSION
     << "\"\n.nh\n.ad l\n";
  OS << ".SH NAME\n" << Of.Program << " \\- " << roff(Of.Overview) << '\n';
  OS << ".SH SYNOPSIS\n.B " << Of.Program << '\n' << roff(Of.Usage) << '\n';
  const auto FirstFlags = llvm::find_if(
      Of.Sections, [](const Section &Part) { return !Part.Flags.empty(); });
  for (const Section &Part : Of.Sections) {
    if (&Part == &*FirstFlags)
      OS << ".SH OPTIONS\n";
    printSection(OS, Part);
  }
  OS << ".SH SEE ALSO\nThe manual and the examples, in\n.I share/doc/tbc\n"
        "beside the folder of this program.\n";
}
