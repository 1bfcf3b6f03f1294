//===- Kernel.td - Explains Basic/Diagnostics/Kernel.td -------------------===//

include "Explain/Tables/Explanation.td"

def : Explanation<"register-spill",
  [{A lane holds 'unroll' accesses of 'word' words for each source, and the lanes of a
  block share the registers. What does not fit goes to scratch memory, whose traffic the
  rate then includes. It is known only once the kernel is compiled.}], [{
  # tbc: --no-simulator -o plan.bin
  test "copy" with block = `1024=>256`, unroll = 32 { transfer "G0 -> G0 -> G1" } }]>;
def : Explanation<"uncoalesced-access",
  [{Neighbouring lanes touch elements that lie far apart, so most of each memory
  transaction is wasted. Lay the array out so that the last subscript is the one that
  varies. This is reported with --emit=resources.}], [{
  # tbc: --emit=resources
  test "column" {
    array a: f32[`64K, 32=>32, 64K`] in "G0" = pattern
    array b: f32[64K] in "G0"
    b = a[`0..<64K, 0=>0`]
  } }]>;
def : Explanation<"misaligned-access",
  [{The view starts within a memory transaction, so each wavefront needs one more. Start
  it at a multiple of 128 bytes. This is reported with --emit=resources.}], [{
  # tbc: --emit=resources
  test "shifted" {
    array a: f32[128K] in "G0" = pattern
    array b: f32[64K] in "G0"
    b = a[`1..64K=>32..<64K + 32`]
  } }]>;

def : Explanation<"option-needs-amd", [{
  Only AMD GPUs have XCCs and the HSA runtime. Leave the option out on NVIDIA.}], [{
  # tbc: --machine=gpus=2,arch=sm_90
  test "copy" { transfer "G0 -> D0 -> G1"` with hsa_dma = true=>` } }]>;
def : Explanation<"block-of-broken-waves", [{
  The option deals out work by wavefronts, so a block must hold whole ones.}], [{
  test "copy" with subexec_kind = "wave", block = `96=>128` {
    transfer "G0 -> G0 -> G1"
  } }]>;
def : Explanation<"loop-ignores-option", [{
  Transposes and contractions have loops of their own, in which whole thread
  blocks work together. Set the option on the other statements only.}], [{
  # tbc: -o plan.bin --no-simulator
  test "turn" {
    array a: f32[8, 8] in "G0" = pattern
    array b: f32[8, 8] in "G0"
    forall i, j: b[i, j] = a[j, i] on "G0"` with single_team = true=>`
  } }]>;
def : Explanation<"kernel-choice-unfit", [{
  Every statement gets a kernel that is made for its formula and its operands.
  The option only states which kind you expect that to be.}], [{
  test "sum" with kernel_choice = "`copy=>reduce`" {
    transfer "G0G1 -> G0 -> G1"
  } }]>;
def : Explanation<"block-order-without-launch", [{
  Thread blocks of different transfers can be ordered only within one launch.}], [{
  test "two" with block_order = "interleaved"`, single_stream = false=>` {
    transfer "G0 -> G0 -> G[1,2]" with subexecs = 4
  } }]>;
def : Explanation<"cu-mask-ignored", [{
  The CUDA back end cannot confine a stream to some multiprocessors. To use
  fewer, lower the number of sub-executors.}], [{
  # tbc: --machine=gpus=2,arch=sm_90
  test "copy" with `cu_mask = "0-3"=>subexecs = 4` { transfer "G0 -> G0 -> G1" } }]>;
def : Explanation<"mask-beyond-units", [{
  The numbers of a mask count the compute units of one XCC, and each applies to
  all XCCs. A GPU with 304 units in 8 XCCs takes 0 to 37.}], [{
  # tbc: --machine=gpus=2,arch=gfx942
  test "copy" with cu_mask = "0-`303=>37`" { transfer "G0 -> G0 -> G1" } }]>;
def : Explanation<"xcc-table-size", [{
  The table has a row for each executing GPU, and in it a number for each GPU
  that a destination can be on.}], [{
  # tbc: --machine=gpus=2,arch=gfx942
  test "copy" with xcc_table = "0,1`=>,1,0`" { transfer "G0 -> G0 -> G1" } }]>;
def : Explanation<"xcc-table-entry", [{
  The numbers in a row are XCCs of that row's GPU, counted from 0.}], [{
  # tbc: --machine=gpus=2,arch=gfx942
  test "copy" with xcc_table = "0,`8=>7`,1,0" { transfer "G0 -> G0 -> G1" } }]>;
def : Explanation<"hsa-cannot-serve", [{
  HSA hands a copy straight to an engine, which needs memory that stays in place
  and a GPU at one end. HIP's own copies take any memory.}], [{
  test "copy" with hsa_dma = true { transfer "`H0=>C0` -> D0 -> G0" } }]>;
def : Explanation<"staging-without-hsa", [{
  The copies of a staged statement take turns with its kernels on streams, which
  HSA's copies bypass. The option acts on D executors only.}], [{
  test "staged" {
    array a: f32[1K] in "C0" = pattern
    a = a + 1 on "G0" with access = "staged"`, hsa_dma = true=>`
  } }]>;
def : Explanation<"flags-without-stride", [{
  The stride is how many flags a pingpong moves on after each lap.}], [{
  test "latency" with flag_slots = 16, flag_stride = `0=>1` {
    transfer "(N G0 F1)+100(N G1 F0)"
  } }]>;
