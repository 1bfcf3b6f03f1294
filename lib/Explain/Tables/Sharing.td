//===- Sharing.td - Explains Basic/Diagnostics/Sharing.td -----------------===//

include "Explain/Tables/Explanation.td"

def : Explanation<"no-executor",
  [{The string after 'on' matches no executor of this machine, so nothing could run the
  statement.}], [{
  # tbc: --machine=numa=1 -Wno-empty-wildcard
  test "fill" {
    array a: f32[1K] in "C0"
    a = 1 on "G*`=> C0`"
  } }]>;
def : Explanation<"cannot-share",
  [{Several executors after 'on' each take a share of the statement. A NIC needs
  connections and registered memory for fixed ranges, so it runs one alone.}], [{
  test "copy" {
    array a: f32[1K] in "G0" = pattern
    array b: f32[1K] in "G2"
    b = a on "G0 `I0.1=>D0`"
  } }]>;
def : Explanation<"staged-transfer",
  [{A 'transfer' measures the path between its executor and its memories, which staging
  would replace with another. Stage an assignment of arrays instead.}], [{
  test "upload" with access = "staged" {
    `transfer "C0 -> G0 -> G0"=>array a: f32[1K] in "C0" = pattern
    array b: f32[1K] in "G0"
    b = a`
  } }]>;
def : Explanation<"too-many-staged-chunks",
  [{Each chunk of a staged statement has copies and a launch of its own in the plan, so
  their number is bounded.}], [{
  test "fill" with access = "staged", chunks = `4K=>1K` {
    array a: f32[1M] in "C0"
    a = 1 on "G0"
  } }]>;
def : Explanation<"too-few-grains",
  [{Executors share out whole grains of the first destination index. With fewer grains
  than executors, some get no work.}], [{
  test "fill" {
    array a: f32[4K] in "C0"
    a = 1 on "G0 G1" with grain = `4K=>1K`
  } }]>;
def : Explanation<"staged-in-short-copies",
  [{A GPU stages by DMA, with one copy for each contiguous run. For a strided view, the
  cost of starting those copies is all that would be measured.}], [{
  test "column" with access = "`staged=>direct`" {
    array a: f32[4K, 2] in "C0" = pattern
    array b: f32[4K] in "G0"
    b = a[0..<4K, 0] on "G0"
  } }]>;
def : Explanation<"enqueue-needs-gpus",
  [{With 'enqueue', all runs are submitted to GPU streams at once. CPU threads, NICs and
  other ranks need the host to start each run.}], [{
  test "upload" with enqueue = true { transfer "C0 -> `C0=>G0` -> G0" } }]>;
def : Explanation<"enqueue-needs-host",
  [{With 'enqueue', all runs are submitted at once, and the host takes no part until the
  last has ended. This statement needs it for each run.}], [{
  test "copy" with enqueue = true { transfer "G0 -> D0`.1=>` -> G1" } }]>;
