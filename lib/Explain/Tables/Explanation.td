//===- Explanation.td - The columns of an explanation ---------------------===//
//
// Each diagnostic has a row in the file that is named like its own table. It is
// what `tbc --explain` prints, and a section of docs/diagnostics.md.
//
//   def : Explanation<"no-such-device",
//     [{The reason, and what to do about it. It is wrapped anew.}], [{
//     # tbc: --machine=gpus=2
//     1 4 (G0->G0->`G2=>G1`)}]>;
//
// An example is two programs: each `wrong=>right` in backquotes is a place in
// which they differ. The first must draw this diagnostic and no other, and the
// second none. These lines are optional:
//
//   # tbc: FLAGS   comes first, and adds to the command line. The default is
//                  --check, on a machine with 2 NUMA nodes, 4 GPUs and 2 NICs
//   # file: NAME   starts another file, such as an import. The first file is
//                  example.tb unless it is named; one with `#!` is executable
//
// TableGen ends a text at the first `}]`, but misses `}}]`: write `} }]`.
// A note names an error or a warning that it follows. Without an example of its
// own it borrows that one's, which must then draw the note too. So does a
// diagnostic that only tells of others.
//
//===----------------------------------------------------------------------===//

#ifndef EXPLANATION_TD
#define EXPLANATION_TD

class Explanation<string name, string reason, string example> {
  string Name = name;
  string Reason = reason;
  string Example = example;
  string Follows = "";
}

class NoteExplanation<string name, string follows, string reason,
                      string example = "">
    : Explanation<name, reason, example> {
  let Follows = follows;
}

#endif
