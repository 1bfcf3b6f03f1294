//===- Options.td - Settings for `with` and the command line --------------===//
//
// One row makes an option known to `with`, to tbc's flags, to plans and, if
// it names a variable, to tbbench.
//
//===----------------------------------------------------------------------===//

class OptionType;
def Count : OptionType;
def Bytes : OptionType;
// One of the words in Choices, stored as its position.
def Choice : OptionType;
// True or false, stored as 1 or 0.
def Flag : OptionType;
// A string that matches Form.
def Text : OptionType;
// Whole seconds, which may be written as a time.
def Seconds : OptionType;

// The smallest thing that an option can be set on.
class OptionScope;
def Statement : OptionScope;
def Transfer : OptionScope;
def Test : OptionScope;

class Option<OptionType type, OptionScope scope, string help> {
  string Name = !tolower(NAME);
  OptionType Type = type;
  OptionScope Scope = scope;
  string Help = help;
  int Default = 0;
  int Min = 0;
  int Max = 0x7fffffff;
  int MultipleOf = 1;
  bit IsPowerOfTwo = false;
  string Choices = "";
  // For Text: a regular expression, and what completes "must be ...".
  string Form = "";
  string Example = "";
  // The environment variable of TransferBench that sets it in tbbench.
  string Variable = "";
}

class FlagOption<OptionScope scope, string help> : Option<Flag, scope, help> {
  let Max = 1;
  let Choices = "false true";
}

let Default = 1, Max = 65536 in
def Subexecs : Option<Count, Statement,
  "CPU threads, thread blocks or queue pairs; 0 searches for the best count">;

let Default = 0x10000000, Min = 4, Max = 0x1000000000000, MultipleOf = 4 in
def Size : Option<Bytes, Transfer, "Bytes of a transfer without its own size">;

let Max = 0x40000000, MultipleOf = 4, Variable = "BYTE_OFFSET" in
def Offset : Option<Bytes, Transfer,
  "Bytes by which the buffers of a transfer are moved off their alignment">;

let Default = 10, Variable = "NUM_ITERATIONS" in
def Iterations : Option<Count, Test,
  "Timed runs of a test; 0 goes on until interrupted">;

let Default = 3, Variable = "NUM_WARMUPS" in
def Warmups : Option<Count, Test, "Untimed runs of a test before the timed ones">;

let Default = 256, Min = 1, Max = 1024, Variable = "GFX_BLOCK_SIZE" in
def Block : Option<Count, Statement, "Lanes in a GPU thread block">;

let Default = 4, Min = 1, Max = 32, Variable = "GFX_UNROLL" in
def Unroll : Option<Count, Statement,
  "Accesses that a lane or thread keeps in flight for each source">;

let Default = 4, Min = 1, Max = 4, IsPowerOfTwo = true, Variable = "GFX_WORD_SIZE" in
def Word : Option<Count, Statement, "32-bit words in one access of a GPU lane">;

// The first four are numbered as in TransferBench's GFX_TEMPORAL.
let Default = 4, Max = 4, Choices = "none loads stores both auto",
    Variable = "GFX_TEMPORAL" in
def Nontemporal : Option<Choice, Statement, "Accesses that bypass the caches">;

let Default = 1 in
def Padding : FlagOption<Statement,
  "Whether GPU tiles in shared memory are padded against bank conflicts">;

let Default = 1, Min = 1, Max = 65536 in
def Chunks : Option<Count, Statement,
  "Pieces into which a statement is cut, so that the next can start early">;

let Default = 1 in
def Elide : FlagOption<Statement,
  "Whether copies to and from messages are left out where the meaning allows">;

let Max = 1, Choices = "direct staged" in
def Access : Option<Choice, Statement,
  "Whether operands are used in place, or copied in and out">;

let Max = 1, Choices = "events driver" in
def Pipeline : Option<Choice, Statement,
  "Whether staged chunks pass through three queues, or each stays on one">;

let Default = 2, Min = 1, Max = 16 in
def Queues : Option<Count, Statement,
  "Queues on which the chunks of a driver pipeline take turns">;

def Balance : FlagOption<Statement,
  "Whether shares change between runs until their executors finish together">;

let Default = 1, Min = 1 in
def Grain : Option<Count, Statement,
  "Indices in the smallest unit that executors share out">;

def Enqueue : FlagOption<Test,
  "Whether all runs are submitted with no host wait between them">;

//===--- Runs -------------------------------------------------------------===//

let Default = 1, Variable = "NUM_SUBITERATIONS" in
def Subiterations : Option<Count, Test,
  "Repetitions that share the time of one run; 0 goes on until interrupted">;

def Duration : Option<Seconds, Test,
  "Seconds for which timed runs go on, in place of a number of iterations">;

let Variable = "USE_INTERACTIVE" in
def Pause : FlagOption<Test,
  "Whether to wait for Enter before the timed runs and after them">;

let Name = "search_min", Default = 1, Min = 1, Max = 65536,
    Variable = "MIN_VAR_SUBEXEC" in
def SearchMin : Option<Count, Test, "The fewest sub-executors that a search tries">;

let Name = "search_max", Max = 65536, Variable = "MAX_VAR_SUBEXEC" in
def SearchMax : Option<Count, Test,
  "The most sub-executors that a search tries; 0 for the compute units">;

//===--- Data -------------------------------------------------------------===//

let Name = "share_bytes", Default = 256, Min = 4, Max = 0x40000000,
    MultipleOf = 4, Variable = "BLOCK_BYTES" in
def ShareBytes : Option<Bytes, Transfer,
  "Sub-executors divide a transfer at multiples of this">;

let Form = "([0-9A-Fa-f][0-9A-Fa-f])+", Variable = "FILL_PATTERN",
    Example = "whole bytes in hexadecimal, such as \"DEADBEEF\"" in
def Fill : Option<Text, Transfer, "Bytes that fill the sources of a transfer">;

let Name = "fill_compress", Form = "[0-9]+(,[0-9]+){0,4}",
    Variable = "FILL_COMPRESS",
    Example = "up to five percentages that add up to 100, such as \"60,40\"" in
def FillCompress : Option<Text, Transfer,
  "Shares of the sources' lines that are random, and half zero in four ways">;

let Max = 2, Choices = "once always never", Variable = "ALWAYS_VALIDATE" in
def Validate : Option<Choice, Test, "How often destinations are checked">;

let Name = "validate_source", Variable = "VALIDATE_SOURCE" in
def ValidateSource : FlagOption<Test,
  "Whether sources are read back and checked before the first run">;

let Name = "validate_direct", Variable = "VALIDATE_DIRECT" in
def ValidateDirect : FlagOption<Test,
  "Whether the host reads GPU memory in place to check it">;

let Name = "validate_on_device", Variable = "VALIDATE_ON_DEVICE" in
def ValidateOnDevice : FlagOption<Test,
  "Whether a GPU checks its own memory">;

//===--- GPU kernels and streams ------------------------------------------===//

let Name = "single_team", Variable = "GFX_SINGLE_TEAM" in
def SingleTeam : FlagOption<Statement,
  "Whether thread blocks stride over all the data, and not over a part each">;

let Name = "wave_order", Default = 2, Max = 5,
    Choices = "uwc ucw wuc wcu cuw cwu", Variable = "GFX_WAVE_ORDER" in
def WaveOrder : Option<Choice, Statement,
  "How unroll, wave and compute unit nest in memory, the fastest first">;

let Name = "block_order", Max = 2, Choices = "sequential interleaved random",
    Variable = "GFX_BLOCK_ORDER" in
def BlockOrder : Option<Choice, Test,
  "The order of the thread blocks of transfers that share a launch">;

let Name = "subexec_kind", Max = 1, Choices = "block wave",
    Variable = "GFX_SE_TYPE" in
def SubexecKind : Option<Choice, Statement, "What a sub-executor is on a GPU">;

let Name = "kernel_choice", Max = 2, Choices = "auto reduce copy",
    Variable = "GFX_KERNEL" in
def KernelChoice : Option<Choice, Statement,
  "Which kind of GPU kernel a statement must have">;

let Name = "cu_mask", Form = "[0-9]+(-[0-9]+)?(,[0-9]+(-[0-9]+)?)*",
    Example = "numbers and ranges, such as \"5,10-12\"", Variable = "CU_MASK" in
def CuMask : Option<Text, Test, "The compute units on which GPU kernels run">;

let Name = "xcc_table", Form = "[0-9]+(,[0-9]+)*", Variable = "XCC_PREF_TABLE",
    Example = "an XCC for each pair of GPUs, such as \"0,1,1,0\"" in
def XccTable : Option<Text, Test,
  "The XCC of a kernel, by its GPU and then by the GPU of its destination">;

let Name = "single_stream", Default = 1, Variable = "USE_SINGLE_STREAM" in
def SingleStream : FlagOption<Test,
  "Whether independent transfers of one GPU share a launch">;

let Name = "gpu_events", Default = 1, Variable = "USE_HIP_EVENTS" in
def GpuEvents : FlagOption<Test,
  "Whether GPU work is timed by events, and not by the host's clock">;

let Name = "hsa_dma", Variable = "USE_HSA_DMA" in
def HsaDma : FlagOption<Statement,
  "Whether DMA copies go through HSA, and not through HIP">;

let Name = "flag_slots", Default = 1, Min = 1, Max = 0x1000000,
    Variable = "PNP_FLAG_BUFFER" in
def FlagSlots : Option<Count, Test, "Flags that a pingpong takes in turn">;

let Name = "flag_stride", Default = 1, Variable = "PNP_STRIDE" in
def FlagStride : Option<Count, Test, "How far a pingpong moves to its next flag">;

let Name = "spin_limit", Max = 0x1000000000000, Variable = "PNP_SPIN_LIMIT" in
def SpinLimit : Option<Count, Test,
  "Polls after which a pingpong gives up; 0 leaves it to the deadline">;

//===--- NICs -------------------------------------------------------------===//

let Name = "nic_chunk", Default = 0x40000000, Min = 4, Max = 0x1000000000000,
    MultipleOf = 4, Variable = "NIC_CHUNK_BYTES" in
def NicChunk : Option<Bytes, Statement, "The most bytes in one RDMA operation">;

let Name = "poll_batch", Default = 4, Min = 1, Max = 65536,
    Variable = "NIC_CQ_POLL_BATCH" in
def PollBatch : Option<Count, Test, "Completions that one poll of a NIC takes">;

let Name = "relaxed_order", Variable = "NIC_RELAX_ORDER" in
def RelaxedOrder : FlagOption<Test, "Whether a NIC may reorder its accesses">;

let Name = "service_level", Max = 15, Variable = "NIC_SERVICE_LEVEL" in
def ServiceLevel : Option<Count, Test, "The InfiniBand service level">;

let Name = "traffic_class", Max = 255, Variable = "NIC_TRAFFIC_CLASS" in
def TrafficClass : Option<Count, Test, "The RoCE traffic class">;

let Name = "gid_index", Default = -1, Min = -1, Max = 255,
    Variable = "IB_GID_INDEX" in
def GidIndex : Option<Count, Test, "The GID of a NIC; -1 chooses one">;

let Name = "nic_port", Default = 1, Min = 1, Max = 255,
    Variable = "IB_PORT_NUMBER" in
def NicPort : Option<Count, Test, "The port of a NIC">;

let Name = "roce_version", Default = 2, Min = 1, Max = 2,
    Variable = "ROCE_VERSION" in
def RoceVersion : Option<Count, Test, "The RoCE version of the chosen GID">;

let Name = "ip_family", Default = 4, Min = 4, Max = 6, MultipleOf = 2,
    Variable = "IP_ADDRESS_FAMILY" in
def IpFamily : Option<Count, Test, "The IP version of a NIC's address">;
