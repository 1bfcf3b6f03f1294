//===- Sharing.td - Mistakes in shared, staged and enqueued work ----------===//

include "Basic/Diagnostics/Diagnostic.td"

def err_no_executor : Error<"this names no executor">;
def err_cannot_share : Error<
  "a %0 cannot share a statement with other executors">;
def err_staged_transfer : Error<
  "a transfer uses its memory in place; only a statement on arrays can be "
  "staged">;
def err_too_many_staged_chunks : Error<
  "a staged statement can have at most %0 chunks, but this has %1">;
def warn_too_few_grains : Warning<
  "the first index holds %0 grain%s0 of %1, too few for %2 executors">;
def warn_staged_in_short_copies : Warning<
  "DMA copies only contiguous elements, so staging '%0' takes %1 copies of "
  "%2 byte%s2">;
def err_enqueue_needs_gpus : Error<
  "'enqueue' needs all executors to be GPUs of one rank, but this runs on %0">;
def err_enqueue_needs_host : Error<
  "'enqueue' lets the host do nothing between runs, but it must "
  "%select{move the shares of a balanced statement|reset a pingpong|"
  "wait for a chosen DMA engine|wait for a copy that has no GPU or unpinned "
  "memory at an end|time this by its own clock}0">;
