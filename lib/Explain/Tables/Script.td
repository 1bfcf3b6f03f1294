//===- Script.td - Explains Basic/Diagnostics/Script.td -------------------===//

include "Explain/Tables/Explanation.td"

// How the compiler got to a mistake.
def : NoteExplanation<"in-call", "division-by-zero",
  [{The mistake is in a function, and may depend on the arguments of this call.}]>;
def : NoteExplanation<"in-round", "division-by-zero",
  [{Loops are unrolled at compile time. This is the first round with the mistake.}]>;
def : NoteExplanation<"in-import", "import-cycle",
  [{The mistake is in another file, which this line imports.}]>;
def : NoteExplanation<"steps-left-out", "call-depth-limit",
  [{Of a long chain of calls and loops, only the two ends are shown.}]>;

// Names.
def : Explanation<"unknown-name",
  [{A name is known from its declaration to the end of its block. An import gives
  only the names that the file declares itself.}], [{
  let bytes = 1M
  test "copy" with size = `btyes=>bytes` { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"unknown-member",
  [{After a dot comes a fact about the machine, or a region, terminal or array within
  a region.}], [{
  test "last" { transfer "G0 -> G0 -> G{machine.`gpu=>gpus` - 1}" } }]>;
def : Explanation<"redeclared",
  [{A name never changes its value, so a block declares it once. An inner block may
  use it anew.}], [{
  let bytes = 1M
  let `bytes=>twice` = 2 * bytes
  test "copy" with size = `bytes=>twice` { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"imported-twice",
  [{Two imported files declare the same name, and neither has the better claim.
  Rename it in one of them.}], [{
  import "small"
  import "large"
  test "copy" with size = bytes { transfer "C0 -> C0 -> C1" }
  # file: small.tb
  let bytes = 4K
  # file: large.tb
  let `bytes=>many_bytes` = 1G}]>;
def : NoteExplanation<"declared-here", "redeclared",
  [{This is the declaration that the error speaks of.}]>;

// Values.
def : Explanation<"wrong-type",
  [{An integer becomes a float where it meets one, but nothing else converts by itself.
  A condition is a bool, and a device is a string.}], [{
  if machine.gpus`=> > 1` {
    test "copy" { transfer "G0 -> G0 -> G1" }
  } }]>;
def : Explanation<"wrong-operands",
  [{The operator has no meaning for values of these types. To put a number into a
  string, insert it with braces.}], [{
  let gpu = 1
  test "copy" { transfer "G0 -> G0 -> G`" + gpu=>{gpu}"` } }]>;
def : Explanation<"overflow",
  [{Compile-time arithmetic has 64 bits and never wraps, since a wrapped size or index
  would be wrong in silence. Arithmetic on arrays does wrap.}], [{
  let bytes = 4G * `4G=>4` / 1K
  test "copy" with size = bytes { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"division-by-zero",
  [{A compile-time '/' or '%' needs a divisor other than 0. Counts of the machine,
  such as machine.gpus, may be 0.}], [{
  fn share(parts) { return 12M / parts }
  for n in `0=>1`..3 {
    test "1/{n}" with size = share(n) { transfer "C0 -> C0 -> C1" }
  } }]>;
def : Explanation<"out-of-domain",
  [{The value has the right type, but this option, function or operator does not
  take it. The message says which values it takes.}], [{
  test "copy" with word = `3=>4` { transfer "G0 -> G0 -> G1" } }]>;
def : Explanation<"index-out-of-bounds",
  [{Subscripts count from 0 and are checked at compile time. The range a..b includes
  b, and a..<b does not.}], [{
  test "clear" {
    array a: f32[8] in "C0"
    a[0..`=><`8] = 0
  } }]>;
def : Explanation<"empty-reduction",
  [{No value can stand for the least or the greatest of none. Add a value to fall back
  on.}], [{
  let sizes = []
  test "copy" with size = max(sizes`=> + [4K]`) { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"assertion-failed",
  [{The script states a condition with 'assert', and it does not hold for this machine
  or these parameters. Nothing after it is evaluated.}], [{
  # tbc: --machine=gpus=`1=>2`
  assert machine.gpus >= 2, "this needs two GPUs"
  test "copy" { transfer "G0 -> G0 -> G1" } }]>;
def : Explanation<"unknown-hops",
  [{The machine's description says that these GPUs reach each other, but not over how
  many links, and tbc does not guess. A machine file can say it.}], [{
  # tbc: --machine=node.json
  test "{machine.hops(0, 1)} hops" { transfer "G0 -> G0 -> G1" }
  # file: node.json
  {"tb_machine": 1, "numa": [{"cores": 4} ], "gpus": [{"arch": "gfx942"}, {"arch": "gfx942"} ],
   "paths": [{"from": 0, "to": 1, "over": "xgmi", "hops": `0=>1`} ]}
  }]>;
def : Explanation<"unknown-numa-node",
  [{The machine's description does not say which node the GPU is attached to, as in
  many virtual machines, and tbc does not guess. A machine file can say it.}], [{
  # tbc: --machine=node.json
  test "upload" { transfer "C{machine.numa_of(0)} -> G0 -> G0" }
  # file: node.json
  {"tb_machine": 1, "numa": [{"cores": 4}, {"cores": 4} ],
   "gpus": [{"arch": "gfx942"`=>, "numa": 1`} ]}
  }]>;

// Calls.
def : Explanation<"too-many-arguments",
  [{The call gives more values than the function has parameters.}], [{
  fn upload(gpu) { transfer "C0 -> G{gpu} -> G{gpu}" }
  test "both" { upload(0`, =>); upload(`1) } }]>;
def : Explanation<"missing-argument",
  [{Each parameter without a default needs a value, by position or by name.}], [{
  fn copy(from, into) { transfer "G{from} -> G{from} -> G{into}" }
  test "copy" { copy(0`=>, 1`) } }]>;
def : Explanation<"unknown-argument",
  [{An argument with a name must match a parameter of the function.}], [{
  fn copy(from, into) { transfer "G{from} -> G{from} -> G{into}" }
  test "copy" { copy(0, `onto=>into` = 1) } }]>;
def : Explanation<"given-twice",
  [{A parameter or an option takes one value, and it is not clear which was meant. An
  argument by position counts too.}], [{
  fn copy(from, into = 1) { transfer "G{from} -> G{from} -> G{into}" }
  test "copy" { copy(0, `from=>into` = 2) } }]>;

// Parameters and imports.
def : Explanation<"unknown-param",
  [{-D sets a 'param' of the script or of a file that it imports. One that sets
  nothing would leave the default in force unnoticed.}], [{
  # tbc: -D `BYTE=>BYTES`=4M
  param BYTES = 1M
  test "copy" with size = BYTES { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"param-type",
  [{The default of a 'param' fixes its type, so that the script can rely on it.}], [{
  # tbc: -D BYTES=`0.5=>0.5M`
  param BYTES = 1M
  test "copy" with size = BYTES { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"import-not-found",
  [{An import is looked for beside the importing file, then in each -I folder, and
  then in the installed library.}], [{
  import "`=>std/`collectives"
  test "copy" { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"import-cycle",
  [{A file is evaluated before the one that imports it goes on, so two files cannot
  import each other. Move what both need into a third.}], [{
  import "sizes"
  test "copy" with size = bytes { transfer "C0 -> C0 -> C1" }
  # file: sizes.tb
  `import "example"=>`
  let bytes = 1M}]>;
def : Explanation<"unreadable-file",
  [{A file that an 'import' or a 'link' names cannot be read. Its path is relative to
  the script that names it, and not to the working folder.}], [{
  test "read" {
    array a: u8[4] in "C0"
    link a = file("`date=>data`.txt")
    null = a
  }
  # file: data.txt
  abc}]>;
def : Explanation<"no-tests",
  [{A plan without tests would pass without measuring anything. Perhaps all were
  skipped on this machine, or stand in a function that nothing calls.}], [{
  fn suite() {
    test "copy" { transfer "C0 -> C0 -> C1" }
  }
  `=>suite()`}]>;

// Limits.
def : Explanation<"step-limit",
  [{A script is evaluated at compile time, with a budget of steps so that a runaway one
  ends. Look for loops in loops, or work in a loop that could stand before it. Building
  a string takes steps by its length.}], [{
  fn twice(text, n) { return n == 0 ? text : twice(text + text, n - 1) }
  let long = twice("x", 19)
  `for i in 0..<1M { let name = "{long}" }=>let name = "{long}"`
  test "copy" { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"round-limit",
  [{Loops are unrolled at compile time, so they suit devices and tests, but not elements.
  One statement handles a whole array.}], [{
  test "clear" {
    array a: u8[1G] in "C0"
    `for i in 0..<1G { a[i] = 0 }=>a = 0`
  } }]>;
def : Explanation<"call-depth-limit",
  [{A function is expanded where it is called, so a recursion must end at compile time.
  This one has no case that stops it, or is better written as a loop.}], [{
  fn bytes(n) { return `=>n == 0 ? 4 : `2 * bytes(n - 1) }
  test "copy" with size = bytes(20) { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"depth-limit",
  [{The blocks and expressions around each call add up, and together may not exhaust the
  compiler's stack. This is a deep recursion from within a deep expression.}], [{
  fn f(n) { return n == 0 ? 4 : `-(-(-(-(-(-(-(-(-(-(-(-f(n - 1))))))))))))=>f(n - 1)` }
  test "copy" with size = f(200) { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"list-depth-limit",
  [{Each round puts the list inside another. To make a list longer and not deeper, join
  lists with '+'.}], [{
  fn grow(items, n) { return n == 0 ? items : grow(`[[items], n]=>items + [n]`, n - 1) }
  test "{len(grow([], 200))} items" { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"value-size-limit",
  [{Lists and strings are held by the compiler, and are not meant for bulk data. A range
  costs nothing until it is joined to a list, and 'link' fills an array from a
  formula.}], [{
  test "ramp" {
    array a: i32[2M] in "C0" = `[0] + (1..<2M)=>pattern`
    null = a
  } }]>;
def : Explanation<"term-limit",
  [{A statement becomes one kernel, in which a 'sum' over a range is written out term by
  term. Without the range it is a contraction, which is a loop.}], [{
  test "total" {
    array a: f32[64K] in "C0" = pattern
    array total: f32[1] in "C0"
    total = sum(k` in 0..<64K=>`: a[k])
  } }]>;
def : Explanation<"program-size-limit",
  [{Each round of a loop adds its declarations and statements to the program. To repeat
  a test, set 'iterations'; to cut a statement into pieces, set 'chunks'.}], [{
  `for i in 0..<2M { fn helper() {} }=>fn helper() {}`
  test "copy" { transfer "C0 -> C0 -> C1" } }]>;
def : Explanation<"listed-bytes-limit",
  [{First values from lists and 'link' are stored in the plan. 'pattern' and single
  numbers are made when the test runs, and take no room.}], [{
  test "read" {
    array a: u8[2G] in "C0"`; link a = file("data.bin")=> = pattern`
    null = a
  } }]>;
