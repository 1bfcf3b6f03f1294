//===- Kernel.td - Findings about the emitted kernels ---------------------===//

include "Basic/Diagnostics/Diagnostic.td"

def warn_register_spill : Warning<
  "the kernel runs out of registers on %0 and keeps %1 of each lane in memory, "
  "which slows it; lower 'unroll', 'word' or 'block'">;
def warn_uncoalesced_access : Warning<
  "on %0, a wavefront %select{stores|loads}1 %2 in %3 transactions, where "
  "contiguous elements would take %4">;
def warn_misaligned_access : Warning<
  "on %0, a wavefront %select{stores|loads}1 %2 in %3 transactions, where "
  "aligned elements would take %4">;

def err_option_needs_amd : Error<
  "'%0' needs an AMD GPU, but GPU %1 is NVIDIA's">;
def err_block_of_broken_waves : Error<
  "'%0' needs a block of whole wavefronts, a multiple of %1 lanes, but "
  "'block' is %2">;
def warn_loop_ignores_option : Warning<
  "'%0' has no effect on a %select{transpose|contraction}1, whose loop deals "
  "out its own lanes">;
def warn_kernel_choice_unfit : Warning<
  "'kernel_choice' asks for %select{a sum of the sources|a copy of one source "
  "to one destination}0, which this is not; it gets a kernel that fits">;
def warn_block_order_without_launch : Warning<
  "'block_order' arranges the transfers of one launch, but with "
  "'single_stream = false' each has its own">;
def warn_cu_mask_ignored : Warning<
  "GPU %0 is NVIDIA's, whose streams take no 'cu_mask'; kernels use all its "
  "compute units">;
def err_mask_beyond_units : Error<
  "'cu_mask' is \"%0\", but GPU %1 has compute units 0 to "
  "%2%select{| in each XCC}3">;
def err_xcc_table_size : Error<
  "'xcc_table' has %0 number%s0, but a machine with %1 GPU%s1 needs %2">;
def err_xcc_table_entry : Error<
  "row %0, column %1 of 'xcc_table' is no XCC of GPU %0, which has %2">;
def err_hsa_cannot_serve : Error<
  "HSA cannot have a DMA engine copy %select{%1|between two host memories}0; "
  "leave out 'hsa_dma'">;
def warn_staging_without_hsa : Warning<
  "'hsa_dma' has no effect on staging copies, which go through streams">;
def err_flags_without_stride : Error<
  "with 'flag_stride = 0', a pingpong uses only the first of its %0 flags">;
