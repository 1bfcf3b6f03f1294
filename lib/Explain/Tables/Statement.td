//===- Statement.td - Explains Basic/Diagnostics/Statement.td -------------===//

include "Explain/Tables/Explanation.td"

def : Explanation<"bound-in-wrong-unit", [{A time is compared with a time, and a
bandwidth with a rate. Against the other unit, the check would always pass or
always fail.}], [{
  test "copy" {
    transfer "C0 -> C0 -> C0"
    expect `time=>bandwidth` >= 40GB/s
  } }]>;

def : Explanation<"duplicate-test", [{Results, --test and baselines know a test by
its name and size, so these two cannot be told apart. Put what differs into the
name.}], [{
  for threads in [1, 2] {
    test "copy`=> by {threads}`" with size = 1M {
      transfer "C0 -> C0 -> C0"
    }
  } }]>;

// Tests and options.
def : Explanation<"outside-test",
  [{Arrays, transfers and checks belong to a test, which is what is allocated, timed
  and validated together.}], [{
  `=>test "copy" { `transfer "C0 -> C0 -> C1"`=> }`}]>;
def : Explanation<"nested-test",
  [{Tests run one after another, so none can hold another. To group tests, use a
  function or a loop.}], [{
  `test "all"=>for gpu in 1..3` {
    test "copy`=> to {gpu}`" { transfer "G0 -> G0 -> G`1=>{gpu}`" }
  } }]>;
def : NoteExplanation<"enclosing-test", "nested-test",
  [{This test has not ended where the other begins. Its closing brace may be
  missing.}]>;
def : Explanation<"empty-test",
  [{A test needs a transfer or an assignment, or it would pass without measuring
  anything. A loop in it may have no rounds on this machine.}], [{
  # tbc: --machine=gpus=`1=>2`
  test "fan out" {
    for gpu in 1..<machine.gpus { transfer "G0 -> G0 -> G{gpu}" }
  } }]>;
def : Explanation<"unknown-option",
  [{After 'with' come the options that 'tbc --help' lists, with underscores for
  hyphens. Routes have 'route', 'via' and 'mover' too.}], [{
  test "copy" with `subexec=>subexecs` = 8 { transfer "G0 -> G0 -> G1" } }]>;
def : Explanation<"option-out-of-scope",
  [{Some options describe a whole test, such as its number of runs. Others describe
  the buffers of a 'transfer', which an assignment does not own.}], [{
  test "copy" `=>with iterations = 5 `{
    transfer "G0 -> G0 -> G1"` with iterations = 5=>`
  } }]>;

// Arrays and their first values.
def : Explanation<"array-without-memory",
  [{Where data lies is what a test measures, so there is no default. Only in a kernel
  does an array lie in the memory of its tile.}], [{
  test "fill" {
    array a: f32[1K]`=> in "C0"`
    a = 1
  } }]>;
def : Explanation<"not-one-device",
  [{An array lies in one memory, so its name has no wildcard, and has a rank if there
  are several. For an array on each device, use a loop.}], [{
  # tbc: --ranks=2
  test "fill" {
    array a: f32[1K] in "`=>R0`G0"
    a = 1
  } }]>;
def : NoteExplanation<"on-every-rank", "not-one-device",
  [{As in transfer lines, a device without a rank stands for that device of every
  rank.}]>;
def : NoteExplanation<"device-needs-quotes", "unknown-name",
  [{Devices are bare words only in transfer lines. In a script they are strings, so
  that they can be computed.}], [{
  test "fill" {
    array a: f32[1K] in `C0=>"C0"`
    a = 1
  } }]>;
def : Explanation<"too-large",
  [{The product of the extents is beyond any machine's address space. Each extent
  counts elements, and not bytes.}], [{
  test "fill" {
    array a: f32[`1G, 1G=>1K, 1K`] in "C0"
    a = 1
  } }]>;
def : Explanation<"does-not-fit",
  [{A number must be a value of the array's type, though floats round. To wrap or
  truncate it on purpose, cast it, as in u8(256).}], [{
  test "fill" {
    array a: `u8=>u16`[4] in "C0"
    a = 256
  } }]>;
def : Explanation<"list-length",
  [{A list gives every element: all in a row, or nested like the extents. A single
  number, without brackets, goes into all of them.}], [{
  test "read" {
    array a: i32[3] in "C0" = [1, 2`=>, 3`]
    null = a
  } }]>;
def : Explanation<"link-rank",
  [{A 'link' formula gives one element, so it names an index for each dimension.}], [{
  test "table" {
    array a: i32[2, 4] in "C0"
    link a[`=>row, `n] = n
    null = a
  } }]>;
def : Explanation<"link-too-late",
  [{'link' gives the values with which a test starts. They would clash with first
  values in the declaration, or with an earlier statement.}], [{
  test "ramp" {
    array a: i32[4] in "C0"` = 0=>`
    link a[n] = n
    null = a
  } }]>;
def : Explanation<"link-length",
  [{The data must fill the array exactly, as little-endian elements with no header.
  Another length usually means another type or shape.}], [{
  test "read" {
    array a: `u32=>u8`[4] in "C0"
    link a = file("data.txt")
    null = a
  }
  # file: data.txt
  abc}]>;
def : Explanation<"link-not-allowed",
  [{Compiling a script runs no program of its choosing unless you allow it, so a
  script from elsewhere is safe to compile. --check never runs one.}], [{
  # tbc: --emit=program`=> --allow-link`
  test "read" {
    array a: u8[4] in "C0"
    link a = program("./fill")
    null = a
  }
  # file: fill
  #!/bin/sh
  printf abcd > "${1#out=}"}]>;
def : Explanation<"link-program-failed",
  [{A 'link' program must write its data to the path in its last argument, out=PATH,
  and end with status 0. It runs without a shell, and PATH is not searched.}], [{
  # tbc: --emit=program --allow-link
  test "read" {
    array a: u8[4] in "C0"
    link a = program("./fill")
    null = a
  }
  # file: fill
  #!/bin/sh
  `prinft=>printf` abcd > "${1#out=}"}]>;
def : Explanation<"link-time-limit",
  [{A 'link' program that does not end in time is killed, with all that it has
  started, so that a compilation cannot hang.}], [{
  # tbc: --emit=program --allow-link --link-timeout=`1=>60`
  test "read" {
    array a: u8[4] in "C0"
    link a = program("./fill")
    null = a
  }
  # file: fill
  #!/bin/sh
  `sleep 600=>`
  printf abcd > "${1#out=}"}]>;
def : NoteExplanation<"link-output", "link-program-failed",
  [{What a program prints last often says why it failed.}]>;

// Views.
def : Explanation<"too-many-subscripts",
  [{There is at most one subscript for each dimension. An integer subscript drops its
  dimension, and a range keeps it.}], [{
  test "clear" {
    array a: f32[`16=>4, 4`] in "C0"
    a[1, 2] = 0
  } }]>;
def : Explanation<"not-affine",
  [{A 'forall' becomes an offset and a stride for each index, and so can be checked
  exactly and run fast. Division, remainders and products of indices have no stride;
  another index or dimension often does the same.}], [{
  test "repeat" {
    array a: f32[4] in "C0" = pattern
    array b: f32[8] in "C0"
    forall `i: b[i] = a[i / 2]=>i, j in 0..1: b[2 * i + j] = a[i]`
  } }]>;
def : Explanation<"index-without-extent",
  [{An index takes its extent from a dimension in which it is the whole subscript.
  Where there is none, give it a range.}], [{
  test "odd elements" {
    array a: f32[8] in "C0"
    forall i`=> in 0..<4`: a[2 * i + 1] = 0
  } }]>;
def : Explanation<"forall-needs-element",
  [{A 'forall' names elements one by one, so each array in it has a subscript for
  every dimension.}], [{
  test "first column" {
    array a: f32[4, 4] in "C0" = pattern
    array b: f32[4] in "C0"
    forall i: b[i] = a[i`=>, 0`]
  } }]>;
def : Explanation<"statement-in-formula",
  [{A formula only computes a value. A function that it calls cannot declare arrays,
  move data or check anything.}], [{
  test "ramp" {
    array a: i32[4] in "C0"
    fn square(n) { `print n; =>`return n * n }
    link a[n] = square(n)
    null = a
  } }]>;
def : Explanation<"reduction-without-range",
  [{Only 'sum' can be a loop in the kernel, with an index that takes its extent from
  the arrays. 'min' and 'max' are written out term by term, and need a range.}], [{
  test "greatest" {
    array a: f32[4, 8] in "C0" = pattern
    array b: f32[8] in "C0"
    b = max(k`=> in 0..<4`: a[k])
  } }]>;

// Statements.
def : Explanation<"type-mismatch",
  [{Data never converts by itself, because a conversion changes both the bytes that
  move and the rounding. A cast says where it happens.}], [{
  test "widen" {
    array a: f16[1K] in "C0" = pattern
    array b: f32[1K] in "C0"
    b = `a=>f32(a)`
  } }]>;
def : Explanation<"mixed-destinations",
  [{A statement computes one value and stores the same bits in each destination. For
  two types, write two statements.}], [{
  test "fill" {
    array a: f32[1K] in "C0"
    array b: i32[1K] in "C0"
    a`,=> = 1;` b = 1
  } }]>;
def : Explanation<"length-mismatch",
  [{A statement works element by element, so all its views have the same number of
  elements. Only numbers and single elements spread.}], [{
  test "copy" {
    array a: f32[8] in "C0" = pattern
    array b: f32[4] in "C1"
    b = a`=>[0..<4]`
  } }]>;
def : NoteExplanation<"length-from-here", "length-mismatch",
  [{This operand set the length that the others must have.}]>;
def : Explanation<"sqrt-of-integers",
  [{The square root of an integer is seldom one. Casts say in which precision it is
  taken, and that it is truncated.}], [{
  test "roots" {
    array a: i32[4] in "C0" = [1, 4, 9, 16]
    a = `sqrt(a)=>i32(sqrt(f32(a)))`
  } }]>;
def : Explanation<"no-array",
  [{A statement takes its type, its length and its executor from its arrays. This one
  has none, and so moves no data.}], [{
  test "fill" {
    array a: f32[1K] in "C0"
    `null=>a` = 0
  } }]>;
def : Explanation<"old-in-statement",
  [{'old(a)' is a record that the checked run keeps on the host. An executor sees only
  what the array holds now; copy it first if it is needed later.}], [{
  test "double" {
    array a: f32[1K] in "C0" = pattern
    a = 2 * `old(a)=>a`
    expect a == 2 * old(a)
  } }]>;
def : Explanation<"unwritten-read",
  [{An array without first values holds nothing that a result could be checked against.
  Give it some, such as 'pattern', or write it first.}], [{
  test "copy" {
    array a: f32[1K] in "C0"`=> = pattern`
    array b: f32[1K] in "C1"
    b = a
  } }]>;
def : Explanation<"overlap",
  [{The elements of a statement are computed in parallel, so the result would depend on
  their order. A destination may overlap a source only element for element.}], [{
  test "shift" {
    array a: f32[8] in "C0" = pattern
    `=>array b: f32[8] in "C0"`
    `a=>b`[0..<7] = a[1..<8]
  } }]>;
def : Explanation<"written-twice",
  [{Two writes of one statement to the same element would race. Either its destinations
  overlap, or an index of its 'forall' does not move the destination.}], [{
  test "clear" {
    array a: f32[8] in "C0"
    a[0..<4], a[`3..<7=>4..<8`] = 0
  } }]>;
def : NoteExplanation<"written-here", "overlap",
  [{This is the destination that holds the element.}]>;
def : Explanation<"strided-copy",
  [{DMA engines and NICs copy one run of bytes. For a column or another strided view,
  use a kernel, or pack it into an array of its own first.}], [{
  test "column" {
    array a: f32[8, 8] in "G0" = pattern
    array b: f32[8] in "G1"
    b = a[0..<8, 0] on "`D=>G`0"
  } }]>;

// Checks.
def : Explanation<"contraction-in-check",
  [{A 'sum' whose index has no range is a loop in a kernel, and checks run no
  kernels.}], [{
  test "total" {
    array a: i32[4] in "C0"
    a = 2
    expect sum(k`=> in 0..<4`: a[k]) == 8
  } }]>;
def : Explanation<"expect-needs-comparison",
  [{An 'expect' is one comparison, so that a failure can show both sides. For two
  conditions, write two.}], [{
  test "fill" {
    array a: i32[4] in "C0"
    a = 2
    expect a`=> != 0`
  } }]>;
def : Explanation<"expect-without-subject",
  [{'expect' judges what a run produces. This condition is known at compile time, which
  is what 'assert' is for.}], [{
  test "copy" {
    `expect=>assert` machine.gpus >= 2
    transfer "G0 -> G0 -> G1"
  } }]>;
def : Explanation<"measurement-equality",
  [{Rates and times differ from run to run, so '==' would always fail and '!=' never.
  Give a bound.}], [{
  test "copy" {
    transfer "G0 -> G0 -> G1"
    expect bandwidth `===>>=` 40GB/s
  } }]>;
def : Explanation<"bound-without-unit",
  [{A bare number is bytes a second, or seconds. A bound of 40 would pass however slow
  the transfer is.}], [{
  test "copy" {
    transfer "G0 -> G0 -> G1"
    expect bandwidth >= 40`=>GB/s`
  } }]>;
def : Explanation<"expect-covers-nothing",
  [{'expect bandwidth' speaks of the transfers in its own block. With none there, it
  could never fail.}], [{
  test "copy" {
    transfer "G0 -> G0 -> G1"
    `if machine.gpus > 2 { expect bandwidth >= 40GB/s }=>expect bandwidth >= (machine.gpus > 2 ? 40GB/s : 10GB/s)`
  } }]>;
