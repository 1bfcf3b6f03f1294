//===- Transfer.td - Explains Basic/Diagnostics/Transfer.td ---------------===//

include "Explain/Tables/Explanation.td"

def : Explanation<"two-fills",
  [{The sources of a transfer have one kind of contents, and 'fill_compress'
    outranks 'fill' wherever each was set. Remove one of them.}], [{
  test "copy" {
    transfer "C0 -> C0 -> C0" with `fill = "FF", =>`fill_compress = "50,50"
  } }]>;

//===--- Characters and fields --------------------------------------------===//

def : Explanation<"skipped-text",
  [{In a .cfg file, TransferBench skips every line that does not start with a
  number. So does tbc, but the line may be a test that has lost its count.}], [{
  # file: example.cfg
  `=># `From GPU 0 to GPU 1
  1 4 (G0->G0->G1)}]>;
def : Explanation<"lookalike-in-transfer",
  [{Documents and web pages replace arrows, dashes and spaces with typographic
  ones. TransferBench would misread them, so they are not accepted here either.
  The fix-it gives the plain character.}], [{
  1 4 (G0`→=>->`G0->G1)}]>;
def : Explanation<"stray-in-transfer",
  [{A transfer consists of ASCII letters, numbers, wildcards, brackets and arrows.
  Any other character can stand only in a comment.}], [{
  1 4 (G0->G0->`Γ=>G`1)}]>;
def : Explanation<"wrong-field",
  [{The fields of a line come in a fixed order: the count, the sub-executors, and
  then sources, executor and destinations for each transfer. A device is one letter
  and a number.}], [{
  1 4 (`GPU0=>G0`->G0->G1)}]>;
def : Explanation<"missing-field",
  [{The line ends before its last transfer is whole. Each has sources, an executor
  and destinations; N stands for no memory.}], [{
  2 4 (G0->G0`=>->N`) (G1->G1->G0)}]>;
def : NoteExplanation<"early-bracket", "missing-field",
  [{Round brackets count as blanks, so a transfer that lacks a field takes the next
  one, and the error shows up later. This is where the field is probably missing.}]>;
def : Explanation<"missing-device-index",
  [{A letter says only what kind of device it is. A number, '*' or a list says
  which.}], [{
  1 4 (G`=>0`->G0->G1)}]>;
def : Explanation<"text-after-device",
  [{TransferBench drops whatever follows the name of a device in the same field,
  which would hide a typing mistake.}], [{
  1 4 (G0->G0`xyz=>`->G1)}]>;
def : Explanation<"text-after-triplet",
  [{The string of a 'transfer' holds one transfer and nothing else. Its size and
  sub-executors are options.}], [{
  test "copy" { transfer "G0 -> G0 -> G1`  4 1M"=>" with subexecs = 4, size = 1M` } }]>;
def : Explanation<"malformed-wildcard",
  [{A list holds numbers and ranges with commas between them. A range is written
  with two dots, and has both ends.}], [{
  1 4 (G[1..`=>3`]->G0->N)}]>;
def : Explanation<"unclosed-wildcard",
  [{A list of indices ends with ']'.}], [{
  1 4 (G[0,1`=>]`->G0->N)}]>;
def : Explanation<"backwards-wildcard",
  [{A range goes upwards and includes both ends. One that runs backwards would match
  nothing.}], [{
  1 4 (G[`3..1=>1..3`]->G0->N)}]>;
def : Explanation<"field-too-large",
  [{The number is beyond what its field can hold. Often it is a size in the place of
  the sub-executors.}], [{
  `1 4294967296 (G0->G0->G1)=>-1 (G0->G0->G1 4 4294967296)`}]>;

//===--- Counts and sizes -------------------------------------------------===//

def : Explanation<"zero-count",
  [{A line that counts no transfers runs nothing. To turn a line off on purpose,
  make it a comment.}], [{
  `0=># 1` 4 (G0->G0->G1)
  1 4 (G1->G1->G0)}]>;
def : Explanation<"too-few-entries",
  [{The first number of a line is how many transfers follow, as written. One with
  wildcards counts once, however many it stands for.}], [{
  `4=>1` 4 (G0->G0->G*)}]>;
def : Explanation<"surplus-entries",
  [{Only as many transfers run as the first number says. TransferBench drops the
  rest in silence, and the test then measures less than it appears to.}], [{
  `1=>2` 4 (G0->G0->G1) (G1->G1->G0)}]>;
def : Explanation<"trailing-text",
  [{Whatever follows the last transfer has no effect. It may be a remark, or a size
  that was meant to count.}], [{
  1 4 (G0->G0->G1) `=># `over one link}]>;
def : NoteExplanation<"advanced-mode", "wrong-field",
  [{The line has sub-executors and sizes within its transfers, which only a negative
  count allows.}], [{
  `2 4=>-2` (G0->G0->G1 4 64M) (G1->G1->G0 4 64M)}]>;
def : NoteExplanation<"advanced-fields", "missing-field",
  [{The count is negative, so each transfer must go on with its sub-executors and
  its size.}], [{
  -1 (G0->G0->G1 4`=> 64M`)}]>;
def : Explanation<"ignored-minus",
  [{Only the sign of the count means something: it selects the advanced mode.
  TransferBench takes any other '-' for part of an arrow.}], [{
  1 `-=>`4 (G0->G0->G1)}]>;
def : Explanation<"unreadable-size",
  [{A size is a whole number of bytes, with an optional K, M or G for a power of
  1024.}], [{
  -1 (G0->G0->G1 4 64`X=>M`)}]>;
def : Explanation<"transfer-size",
  [{A transfer moves 32-bit floats, so its size is a multiple of 4 bytes. For single
  bytes, assign arrays of u8.}], [{
  -1 (C0->C0->C1 1 `1001=>1000`)}]>;
def : Explanation<"size-spelling",
  [{TransferBench looks only at the last letter of a size and ignores a fraction,
  so it runs this line with another size than tbc does. Write a whole number with K,
  M or G, which both read alike.}], [{
  -1 (G0->G0->G1 4 4`MB=>M`)}]>;

//===--- Device names -----------------------------------------------------===//

def : Explanation<"unknown-memory-letter",
  [{A memory begins with the letter of its kind, such as C for pinned host memory
  and G for a GPU's. The letters of executors are different ones.}], [{
  1 4 (`X=>G`0->G0->G1)}]>;
def : Explanation<"unknown-executor-letter",
  [{An executor is C (CPU cores), G (a GPU kernel), D or B (DMA engines), or I or N
  (a NIC). The letters of memories are different ones.}], [{
  1 4 (H0->`H=>C`0->C1)}]>;
def : Explanation<"unsupported-letter",
  [{Some versions of TransferBench have storage as a memory, and the tensor data
  mover and hipFile as executors. tbc cannot run these.}], [{
  1 4 (G0->`T=>G`0->G1)}]>;
def : Explanation<"memory-after-null",
  [{N means no memory, and TransferBench stops reading the field there. The memories
  after it would take no part.}], [{
  1 4 (G0`N=>`G1->G0->G2)}]>;
def : Explanation<"null-word",
  [{TransferBench reads any word that starts with N as no memory. That suits 'Null',
  but hides a mistake such as 'Node'.}], [{
  1 4 (G0->G0->`Null=>N`)}]>;
def : Explanation<"null-in-list",
  [{An array needs a place to lie in, which N is not. To discard the result of a
  statement, assign it to 'null'.}], [{
  test "read" {
    array a: f32[1K] in "`N=>C0`" = 1
    null = a
  } }]>;
def : Explanation<"slot-without-nic",
  [{A letter after the index of an executor is a slot, which picks one of the NICs
  nearest to a GPU. Elsewhere it is most often a missing blank or arrow.}], [{
  1 4 (G0->G0`B=>`->G1)}]>;
def : Explanation<"nic-needs-far-end",
  [{A NIC talks to another NIC, or to itself, so an I executor names both.}], [{
  1 1 (G0->I0`=>.1`->G2)}]>;
def : Explanation<"rank-on-bare-nic",
  [{A bare N takes its NICs and its rank from the source and the destination, so a
  rank before it would have no effect.}], [{
  1 1 (G0->`R0=>`N->G2)}]>;
def : Explanation<"ignored-subindex",
  [{A sub-index picks an XCC, a DMA engine or the far NIC. It does not pick a core:
  threads are pinned to the cores of the node in turn.}], [{
  1 1 (C0->C0`.1=>`->C1)}]>;

//===--- Pingpong ---------------------------------------------------------===//

def : Explanation<"no-laps",
  [{The number after '+' is the laps over which the latency is averaged.}], [{
  1 1 (N->G0->F1)+`0=>100`(N->G1->F0)}]>;
def : Explanation<"pingpong-with-size",
  [{A pingpong is one lane on each GPU that writes one flag, so it has neither
  sub-executors nor a size, even after a negative count.}], [{
  -1 (N->G0->F1` 4 1M=>`)+100(N->G1->F0` 4 1M=>`)}]>;
def : Explanation<"pingpong-many-memories",
  [{Each half of a pingpong writes one flag, and may read one source on each lap.}], [{
  1 1 (N->G0->F1`F2=>`)+100(N->G1->F0)}]>;
def : Explanation<"pingpong-without-flag",
  [{Each half tells the other that it is its turn by writing its destination.}], [{
  1 1 (N->G0->F1)+100(N->G1->`N=>F0`)}]>;
def : Explanation<"pingpong-executor",
  [{Each half waits for its turn in a GPU kernel. Other executors cannot do
  that.}], [{
  1 1 (N->`D=>G`0->F1)+100(N->G1->F0)}]>;
def : NoteExplanation<"pingpong-polls", "no-peer-path",
  [{Each half of a pingpong also reads the other half's destination, so it must be
  able to reach that memory too.}], [{
  # tbc: --machine=node.json
  1 1 (N->G0->C0)+100(N->G1->`F1=>C0`)
  # file: node.json
  {"tb_machine": 1, "numa": [{"cores": 4} ], "gpus": [{"arch": "gfx942"}, {"arch": "gfx942"} ],
   "paths": []}
  }]>;

//===--- Wildcards --------------------------------------------------------===//

def : Explanation<"empty-wildcard",
  [{A '*' ranges over what the machine has, which here is nothing. One file can thus
  serve several machines, but this test does not run on this one.}], [{
  # tbc: --machine=gpus=2`=>,nics=2`
  1 1 (G0->I*.0->G1)
  1 4 (G0->G0->G1)}]>;
def : Explanation<"expansion-too-large",
  [{Every combination of wildcards is a transfer, so their number is the product of
  all. Memories that are written together multiply; they do not pair up.}], [{
  1 1 (`G*G*G*G*G*G*G*G*G*G*G*=>G0G1G2G3`->G0->N)}]>;

//===--- Devices ----------------------------------------------------------===//

def : Explanation<"no-such-device",
  [{Devices and ranks count from 0, and are checked against the machine that
  --machine names, by default this host. 'tbc --emit=machine' lists them.}], [{
  1 4 (G0->G0->G`4=>3`)}]>;
def : NoteExplanation<"other-machine", "no-such-device",
  [{A plan need not be compiled where it runs. --machine and --ranks describe where
  it will.}], [{
  # tbc: --machine=numa=1`=> --ranks=2`
  1 1 (R1C0->R1C0->R1C0)}]>;
def : NoteExplanation<"letter-changed", "no-such-device",
  [{Four letters of memories changed their meaning in TransferBench 1.66. The line
  fits this machine only in the old meaning, so it probably dates from before.}], [{
  # tbc: --machine=numa=2,gpus=1
  1 1 (`U=>H`1->C1->N)}]>;
def : Explanation<"node-without-memory",
  [{Some NUMA nodes have cores but no memory of their own. Nothing can be allocated
  there, and another node is never used in silence.}], [{
  # tbc: --machine=node.json
  1 1 (C`1=>0`->C1->N)
  # file: node.json
  {"tb_machine": 1, "numa": [{"cores": 4}, {"cores": 4, "memory_bytes": 0} ]}
  }]>;
def : Explanation<"node-without-cores",
  [{A C executor is the cores of a NUMA node. This node is only memory, or the job's
  CPU set leaves out all its cores.}], [{
  # tbc: --machine=node.json
  1 1 (C1->C`1=>0`->N)
  # file: node.json
  {"tb_machine": 1, "numa": [{"cores": 4}, {"cores": 0} ]}
  }]>;
def : Explanation<"no-nearest-node",
  [{P is host memory on the node nearest to a GPU. The machine's description does
  not say which that is, as in many virtual machines.}], [{
  # tbc: --machine=node.json
  1 4 (`P=>C`0->G0->G0)
  # file: node.json
  {"tb_machine": 1, "numa": [{"cores": 4}, {"cores": 4} ], "gpus": [{"arch": "gfx942"} ]}
  }]>;
def : Explanation<"memory-not-on-nvidia",
  [{Fine-grained, uncached, coherent and non-coherent memory are kinds that only HIP
  on AMD GPUs can allocate. NVIDIA GPUs have G, M, C, P and H.}], [{
  # tbc: --machine=h100
  1 4 (`F=>G`0->G0->G1)}]>;
def : Explanation<"no-such-subindex",
  [{After G, a sub-index is one of the GPU's XCCs, and after D one of its DMA engines.
  Both count from 0.}], [{
  # tbc: --machine=mi300x
  1 4 (G0->G0.`8=>7`->G1)}]>;
def : Explanation<"subindex-not-allowed",
  [{A batch of copies goes to whichever engines the runtime picks, and CUDA lets a
  program choose neither an engine nor a part of a GPU.}], [{
  1 1 (G0->`B=>D`0.1->G1)}]>;
def : Explanation<"inactive-nic",
  [{The port of this NIC was down when the machine was described. It keeps its
  number, so that the others keep theirs.}], [{
  # tbc: --machine=node.json
  1 1 (C0->I0.`1=>0`->C0)
  # file: node.json
  {"tb_machine": 1, "numa": [{"cores": 4} ], "nics": [{}, {"active": false} ]}
  }]>;
def : Explanation<"no-such-slot",
  [{A slot letter picks one of the NICs that tie for nearest to a GPU: A is the first
  and B the second. 'tbc --emit=machine' lists them.}], [{
  1 1 (G0->N0`B=>A`.2->G2)}]>;

//===--- Routes -----------------------------------------------------------===//

def : Explanation<"transfer-without-memory",
  [{With no source a transfer only writes, and with no destination it only reads.
  With neither there is nothing to measure.}], [{
  1 4 (N->G0->`N=>G0`)}]>;
def : Explanation<"copy-shape",
  [{DMA engines and NICs only copy: they cannot add sources, make up data or discard
  it. A G or C executor can.}], [{
  1 4 (G0G1->`D=>G`0->G2)}]>;
def : Explanation<"executor-cannot-compute",
  [{DMA engines and NICs move bytes unchanged. Arithmetic and casts need a GPU kernel
  or CPU threads.}], [{
  test "scale" {
    array a: f32[1K] in "G0" = 1
    array b: f32[1K] in "G1"
    b = 2 * a on "`D=>G`0"
  } }]>;
def : Explanation<"memory-on-other-rank",
  [{Ranks are separate processes, usually on separate nodes. Only a NIC moves data
  between them.}], [{
  # tbc: --ranks=2
  1 1 (R0G0->`R0G0=>N`->R1G0)}]>;
def : Explanation<"nic-on-third-rank",
  [{A NIC writes from its own rank's memory, or reads into it. It cannot move data
  between two other ranks.}], [{
  # tbc: --ranks=3
  1 1 (R0G0->R`2=>0`N0.1->R1G1)}]>;
def : Explanation<"no-host-access",
  [{A CPU can load and store a GPU's memory only if all of it is mapped through a
  large BAR, which needs an AMD GPU.}], [{
  # tbc: --machine=h100
  1 4 (`G=>M`0->C0->C0)}]>;
def : Explanation<"no-peer-path",
  [{A GPU uses another's memory only where the driver grants peer access. Without it,
  go through host memory.}], [{
  # tbc: --machine=node.json
  1 1 (N->G0->`F1=>C0`)+100(N->G1->C0)
  # file: node.json
  {"tb_machine": 1, "numa": [{"cores": 4} ], "gpus": [{"arch": "gfx942"}, {"arch": "gfx942"} ],
   "paths": []}
  }]>;
def : Explanation<"kernel-on-unpinned",
  [{Unpinned host memory is not mapped for the GPU, so a kernel would fault on it. A
  DMA copy works, because the runtime pins it or copies through a buffer.}], [{
  1 4 (`H=>C`0->G0->G0)}]>;
def : Explanation<"engine-cannot-serve",
  [{A copy on a chosen engine bypasses the runtime's help, so it needs pinned memory
  at both ends and a GPU's memory at one of them.}], [{
  1 1 (H0->D0`.1=>`->G0)}]>;
def : Explanation<"dma-between-hosts",
  [{The GPU runtime chooses how to copy, and between two host buffers it may call
  memcpy. The rate would then say nothing about the DMA engine.}], [{
  1 1 (C0->`D=>C`0->C1)}]>;
def : Explanation<"dma-on-other-gpu",
  [{The GPU runtime picks the engine by where the memory lies, whichever stream the
  copy is on. The rate may thus be that of another GPU's engine.}], [{
  1 1 (G1->D`0=>1`->G2)}]>;

//===--- Whole tests ------------------------------------------------------===//

def : Explanation<"idle-subexecs",
  [{A transfer is shared out in whole blocks of bytes, and this one has fewer blocks
  than sub-executors. The rest have nothing to do.}], [{
  -1 (C0->C0->C1 4 `512=>1K`)}]>;
def : Explanation<"oversubscribed",
  [{The transfers of a test run at once. With more threads than cores, or more blocks
  than compute units, they take turns, and the rates measure that.}], [{
  # tbc: --machine=numa=1,cores=4
  2 `4=>2` (C0->C0->N) (N->C0->C0)}]>;
def : Explanation<"shared-hardware-queues",
  [{Each DMA copy has a stream, and a GPU has few hardware queues. Copies that share
  one run one after another, though the test asks for all at once.}], [{
  1 1 (G0->D0->G[0..3]G[0..`3=>0`])}]>;
def : Explanation<"mixed-subindices",
  [{Work that is left to the GPU may land on the XCC or engine that other work has
  chosen, and the choice would then isolate nothing.}], [{
  2 4 (G0->G0.1->G1) (G0->G0`=>.2`->G2)}]>;
def : NoteExplanation<"first-subindex", "mixed-subindices",
  [{This is the first use of the executor, from which the other differs.}]>;
def : Explanation<"search-on-executor",
  [{With 0 sub-executors, tbrun tries counts of threads or thread blocks and keeps
  the fastest. Other executors have no such count to tune.}], [{
  1 `0=>1` (G0->D0->G1)}]>;
def : Explanation<"partial-search",
  [{The search gives the same count to all transfers of a test, and compares their
  total rate. So either all of them have 0, or none.}], [{
  -2 (G0->G0->G1 0 1M) (G1->G1->G0 `4=>0` 1M)}]>;
def : NoteExplanation<"searching-transfer", "partial-search",
  [{This is the transfer that asks for the search.}]>;
def : Explanation<"block-splits-wavefront",
  [{A GPU runs lanes in whole wavefronts, of 32 or 64. The last wavefront of such a
  block is partly empty.}], [{
  test "copy" with block = `96=>128` { transfer "G0 -> G0 -> G1" } }]>;
def : Explanation<"device-too-small",
  [{All buffers of a test exist at once, and every mention of a memory in a transfer
  is a buffer of its own. Together they exceed the device's memory.}], [{
  # tbc: --machine=mi300x
  -1 (G0->G0->G0 64 `128=>64`G)}]>;
