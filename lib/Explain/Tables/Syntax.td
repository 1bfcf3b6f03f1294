//===- Syntax.td - Explains Basic/Diagnostics/Syntax.td -------------------===//

include "Explain/Tables/Explanation.td"

// Tokens.
def : Explanation<"stray-character",
  [{Outside strings and comments, a script is ASCII. Quotes, dashes and spaces that
  are pasted from a document often are not; the fix-it gives the plain one.}], [{
  test `“copy”=>"copy"` { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"hidden-line-break",
  [{Word processors and web pages have line separators of their own. Many editors
  break the line there, but only a line feed or a carriage return ends a comment. In
  the example, one stands before the second transfer.}], [{
  1 4 (G0->G0->G1) # there` => and back: `1 4 (G1->G1->G0)}]>;
def : Explanation<"unclosed-string",
  [{A string ends on the line on which it begins. In it, '{' starts an expression to
  insert, unless a backslash comes before it.}], [{
  let route = "C0 -> C0 -> C1`=>"`
  test "copy" { transfer route } }]>;
def : Explanation<"unknown-escape",
  [{In a string, a backslash gives the next character a special meaning. For the
  backslash itself, write two.}], [{
  test "host\`=>\`copy" { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"rate-in-bits",
  [{All rates are in bytes. Networks are sold in bits, and one letter would make a
  bound eight times too high, so bits are refused.}], [{
  test "link" {
    transfer "G0 -> N -> G2"
    expect bandwidth >= `400Gb/s=>50GB/s`
  } }]>;
def : Explanation<"malformed-number",
  [{A number may end in a size (K, M, G, T), a rate (B/s to TB/s) or a time (ns, us,
  ms, s). A size must come to whole bytes.}], [{
  test "copy" with size = 64`Meg=>M` { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"literal-too-large",
  [{Compile-time integers are signed and have 64 bits. A u64 above 2^63 is written as
  the negative number with the same bits.}], [{
  test "all ones" {
    array a: u64[4] in "C0"
    a = `0xffffffffffffffff=>-1`
  } }]>;

// Statements and expressions.
def : Explanation<"expected",
  [{The text does not follow the grammar here. The cause may lie just before, such as
  a bracket that is not closed. The rest of the statement is skipped.}], [{
  let bytes = 2 * (1M + 4K`=>)`
  test "copy" with size = bytes { transfer "C0 -> C0 -> C1" } }]>;
def : NoteExplanation<"opened-here", "expected",
  [{This bracket is still open where the error is.}]>;
def : Explanation<"reserved-word",
  [{The words that begin statements, such as 'in', 'out', 'code' and 'run', cannot be
  names.}], [{
  let `out=>far` = "C1"
  test "copy" { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"nested-too-deeply",
  [{Brackets, blocks and operators nest only so far, so that no input can exhaust the
  stack. Give the inner parts names with 'let' or 'fn'. Long chains such as a + b + c
  do not nest.}], [{
  assert (`!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!
    !!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!
    !!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!
    !!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!=>`true)
  test "copy" { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"not-at-top-level",
  [{A 'param' or an 'import' belongs to the whole file, so it cannot depend on a
  condition, a loop or a call.}], [{
  `=>param BYTES = 1M`
  test "copy" {
    `param BYTES = 1M=>`
    transfer "C0 -> C0 -> C1" with size = BYTES
  } }]>;
def : Explanation<"transfer-line-in-block",
  [{A transfer line is a whole test, and is taken as it stands. In a block, use
  'transfer', whose string can insert values.}], [{
  test "copy" {
    `1 4 (G0->G0->G1)=>transfer "G0 -> G0 -> G1" with subexecs = 4`
  } }]>;
def : Explanation<"return-outside-fn",
  [{'return' ends a function. To leave out the rest of a test or a file, put it under
  an 'if'.}], [{
  test "copy" {
    transfer "G0 -> G0 -> G1"
    `if machine.gpus < 4 { return }=>`
    `=>if machine.gpus >= 4 { `transfer "G2 -> G2 -> G3"`=> }`
  } }]>;
def : Explanation<"unused-expression",
  [{An expression alone moves no data. To read arrays and discard the result, assign
  it to 'null'.}], [{
  test "read" {
    array a: f32[1K] in "C0" = 1
    `=>null = `a + a
  } }]>;
def : Explanation<"positional-after-named",
  [{Arguments go by position first, and then by name. After a name, the position
  would be ambiguous.}], [{
  fn copy(from, into) { transfer "G{from} -> G{from} -> G{into}" }
  test "copy" { copy(from = 0, `=>into = `1) } }]>;
def : Explanation<"missing-comma",
  [{Blanks do not separate the items of a list, so [1 -2] is the one item -1. The
  spacing suggests that two were meant.}], [{
  for step in [1`=>,` -1] {
    test "step {step}" { transfer "G1 -> G1 -> G{1 + step}" }
  } }]>;
def : Explanation<"expression-length-limit",
  [{A statement is parsed whole, so its length is bounded. The statements of its blocks
  do not count. Make a long list or sum with a loop, and read bulk data with 'link'.}], [{
  # tbc: --max-expression-length=12
  let sizes = `[1K, 2K, 3K, 4K, 5K, 6K]=>1..6`
  test "{len(sizes)} sizes" { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"line-length-limit",
  [{A transfer line is parsed whole, so its length is bounded. Wildcards, or a loop in a
  script, say the same in less room.}], [{
  # tbc: --max-line-length=30
  `3 4 (G0->G0->G1) (G0->G0->G2) (G0->G0->G3)=>1 4 (G0->G0->G[1..3])`}]>;

// Too many of any kind.
def : NoteExplanation<"error-limit", "no-such-device",
  [{So many errors mostly have one cause, such as the wrong file or the wrong machine.
  Nothing after this place has been checked.}], [{
  # tbc: --max-diagnostics=1
  1 4 (G0->G0->`G4=>G1`)
  1 4 (G0->G0->`G5=>G2`)}]>;
def : NoteExplanation<"warning-limit", "skipped-text",
  [{Past the limit, warnings of one name are only counted; one in a loop counts in
  every round. The whole input is still checked.}], [{
  # tbc: --max-diagnostics=1
  # file: example.cfg
  `=># `From GPU 0
  `=># `to GPU 1
  1 4 (G0->G0->G1)}]>;
