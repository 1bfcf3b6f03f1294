//===- Proof.td - Explains Basic/Diagnostics/Proof.td ---------------------===//

include "Explain/Tables/Explanation.td"

def : Explanation<"missing-source",
  [{tbc follows where each slice of data comes from. Here a source of the expected value
  never arrives, so the 'expect' would fail for almost any data.}], [{
  test "total" {
    array a: f32[3, 8] in "C0" = pattern
    array total: f32[8] in "C0"
    total = a[0] + a[1]`=> + a[2]`
    expect total == sum(k in 0..<3: a[k])
  } }]>;
def : Explanation<"miscounted-source",
  [{tbc follows where each slice of data comes from. Here a source is added more or less
  often than the 'expect' says, as when a ring takes one step too many.}], [{
  test "total" {
    array a: f32[8] in "C0" = pattern
    array b: f32[8] in "C0" = pattern
    for step in 0..`=><`1 { a = a + b }
    expect a == old(a + b)
  } }]>;
def : Explanation<"foreign-source",
  [{tbc follows where each slice of data comes from. Here the result holds data that the
  expected value does not, as when a sum does not start from zero.}], [{
  test "total" {
    array a: f32[2, 8] in "C0" = pattern
    array total: f32[8] in "C0" = `pattern=>0`
    for k in 0..<2 { total = total + a[k] }
    expect total == a[0] + a[1]
  } }]>;
def : Explanation<"wrong-reduction",
  [{The result has the right sources, but they are combined with another operation than
  the 'expect' names.}], [{
  test "greatest" {
    array a: f32[2, 8] in "C0" = pattern
    array b: f32[8] in "C0"
    b = `min=>max`(a[0], a[1])
    expect b == max(a[0], a[1])
  } }]>;
def : NoteExplanation<"held-instead", "missing-source",
  [{The slice holds this in place of what it lacks, which often shows an index that is
  off.}], [{
  test "head" {
    array a: f32[8] in "C0" = pattern
    array b: f32[4] in "C0"
    b = a[`1..<5=>0..<4`]
    expect b == a[0..<4]
  } }]>;
def : NoteExplanation<"last-written", "missing-source",
  [{This statement gave the slice its final value. The mistake is here or before.}]>;
