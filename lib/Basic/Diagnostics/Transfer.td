//===- Transfer.td - Mistakes in transfer lines and device names ----------===//

include "Basic/Diagnostics/Diagnostic.td"

//===--- Characters and fields --------------------------------------------===//

def warn_skipped_text : Warning<
  "this line is skipped, because it does not start with a count of transfers; "
  "start it with '#' if it is a comment">;
def err_lookalike_in_transfer : Error<
  "%0 is not part of the notation; %1">;
def err_stray_in_transfer : Error<"unexpected character %0">;

// In the order of FieldRole in Parse/Transfer/SyntaxErrors.cpp.
defvar Field = "%select{a count of transfers|a number of sub-executors|"
  "a size such as '4096' or '64M'|a number of laps such as '+100'|"
  "a source such as 'G0' or 'N'|an executor such as 'G0'|"
  "a destination such as 'G0' or 'N'|a memory such as 'G0'}0";
def err_wrong_field : Error<
  !strconcat("expected ", Field, ", found '%1'")>;
def err_missing_field : Error<
  !strconcat("expected ", Field, ", but nothing follows")>;
def note_early_bracket : Note<
  "this bracket closes before the transfer is whole; brackets only decorate, "
  "so the next field was taken instead">;
def err_missing_device_index : Error<
  "expected a number, '*' or a list such as '[0..3]' after '%0'">;
def err_text_after_device : Error<"unexpected '%0' after '%1'">;
def err_text_after_triplet : Error<
  "unexpected '%0' after the destination; this string holds one transfer">;
def err_malformed_wildcard : Error<
  "unexpected '%0' in a list, which looks like "
  "%select{'[0,2..5]'|'[A,C..E]'}1">;
def err_unclosed_wildcard : Error<"this '[' has no ']'">;
def err_backwards_wildcard : Error<"the range '%0' runs backwards">;
def err_field_too_large : Error<"%0 is too large; the limit here is %1">;

//===--- Counts and sizes -------------------------------------------------===//

def warn_zero_count : Warning<"this line is skipped, because its count is 0">;
def err_too_few_entries : Error<
  "the line counts %0 transfer%s0, but holds %select{none|only %2}1">;
def warn_surplus_entries : Warning<
  "the line counts %0 transfer%s0, but holds %1; "
  "%select{the last is|the last %3 are}2 ignored">;
def warn_trailing_text : Warning<
  "text after the last transfer is ignored; start it with '#' if it is a "
  "comment">;
def note_advanced_mode : Note<
  "to give each transfer its own sub-executors and size, use a negative count, "
  "as in '-1 (G0 G0 G1 8 1M)'">;
def note_advanced_fields : Note<
  "after a negative count, each transfer has its own sub-executors and size, "
  "as in '-1 (G0 G0 G1 8 1M)'">;
def warn_ignored_minus : Warning<
  "only the count can be negative, so this is read as %0">;
def err_unreadable_size : Error<
  "'%0' is no size; write a whole number of bytes below 2^63, with K, M or G "
  "if you like">;
def err_transfer_size : Error<"the size of a transfer must be %0, not %1">;
def warn_size_spelling : Warning<
  "'%0' is %1 here, but TransferBench reads it as "
  "%select{%3|the size on its command line}2">;

//===--- Device names -----------------------------------------------------===//

def err_unknown_memory_letter : Error<
  "'%0' is no kind of memory; the letters are %1, and N for none">;
def err_unknown_executor_letter : Error<
  "'%0' is no kind of executor; the letters are %1">;
def err_unsupported_letter : Error<
  "%select{storage (S) is|the tensor data mover (T) is|"
  "the hipFile executor (F) is}0 not supported">;
def err_memory_after_null : Error<
  "TransferBench would drop '%0', because null memory ends a field; remove the "
  "'%1'">;
def warn_null_word : Warning<"'%0' is read as 'N', which is no memory">;
def err_null_in_list : Error<"'%0' is no memory, but one is needed here">;
def err_slot_without_nic : Error<
  "'%0' reads as a slot, but a %1 has none; only N executors have slots">;
def err_nic_needs_far_end : Error<
  "'%0' names only one NIC; add the other end, as in '%0.1'">;
def err_rank_on_bare_nic : Error<
  "an N executor without an index runs on the rank of its source; remove the "
  "rank or add an index">;
def warn_ignored_subindex : Warning<
  "a CPU executor has no sub-index, so this one is ignored">;

//===--- Pingpong ---------------------------------------------------------===//

def err_no_laps : Error<"a pingpong needs at least 1 lap">;
def err_pingpong_with_size : Error<
  "a pingpong has no sub-executors and no size; put the '+' right after the "
  "destination">;
def err_pingpong_many_memories : Error<
  "half a pingpong has at most one %select{source|destination}0">;
def err_pingpong_without_flag : Error<
  "half a pingpong needs a destination to hold its flag">;
def err_pingpong_executor : Error<
  "a pingpong runs on G executors, and %0 is a %1">;
def note_pingpong_polls : Note<"%0 polls the flag that the other half writes">;

//===--- Wildcards --------------------------------------------------------===//

def warn_empty_wildcard : Warning<
  "'%0' matches nothing, because %select{this machine has no %2|"
  "there is no sub-index to choose|no active NIC is near}1; "
  "it is skipped">;
def err_expansion_too_large : Error<
  "the wildcards expand to more than the limit of %0 "
  "%select{transfers|devices}1; --max-expansion raises it">;

//===--- Devices ----------------------------------------------------------===//

def err_no_such_device : Error<
  "no %0 %1 on this machine; it has "
  "%select{none|only %0 0|%0s 0 and 1|%0s 0 to %3}2">;
def note_other_machine : Note<
  "to compile for another machine, pass "
  "%select{--machine=FILE or counts such as --machine=gpus=8|--ranks=N}0">;
def note_letter_changed : Note<
  "before TransferBench 1.66, '%0' meant %1; today that is '%2'">;
def err_node_without_memory : Error<"NUMA node %0 has no memory">;
def err_node_without_cores : Error<
  "NUMA node %0 has no cores that may be used, so it cannot run a transfer">;
def err_no_nearest_node : Error<
  "the NUMA node nearest to GPU %0 is not known; name one with 'C'">;
def err_memory_not_on_nvidia : Error<"NVIDIA GPUs have no %0 ('%1')">;
def err_no_such_subindex : Error<
  "no %select{XCC|DMA engine}0 %1 on GPU %2; it has %3, numbered from 0">;
def err_subindex_not_allowed : Error<
  "a %0 %select{|on an NVIDIA GPU }1takes no sub-index">;
def err_inactive_nic : Error<"NIC %0 is not active">;
def err_no_such_slot : Error<
  "GPU %0 has %select{no active NIC near it|%2 nearest NIC%s2, so there is no "
  "slot %3}1">;

//===--- Routes -----------------------------------------------------------===//

def err_transfer_without_memory : Error<
  "a transfer needs a source or a destination">;
def err_copy_shape : Error<
  "a %0 copies one source to %select{one or more destinations|"
  "one destination}1, but this has %2 source%s2 and %3 destination%s3">;
def err_executor_cannot_compute : Error<
  "a %0 can only copy; use a G or C executor">;
def err_memory_on_other_rank : Error<
  "%0 cannot reach %1, which is on another rank; use a NIC executor such as "
  "'N'">;
def err_nic_on_third_rank : Error<
  "%0 is on the rank of neither its source %1 nor its destination %2">;
def err_no_host_access : Error<
  "a CPU cannot address %0, because GPU %1 %select{has no large BAR|"
  "is an NVIDIA GPU}2; use managed memory ('M') or a GPU executor">;
def err_no_peer_path : Error<
  "%0 cannot reach %1, because GPU %2 has no peer access to GPU %3">;
def err_kernel_on_unpinned : Error<
  "a GPU kernel cannot address %0, which is %1; use pinned memory ('C') or a "
  "DMA executor">;
def err_engine_cannot_serve : Error<
  "a chosen DMA engine cannot copy %select{%1|between two host memories}0; "
  "leave out the sub-index">;
def warn_dma_between_hosts : Warning<
  "both ends are host memory, so the runtime may copy with a CPU instead of %0">;
def warn_dma_on_other_gpu : Warning<
  "the runtime may use an engine of GPU %1, which holds the "
  "%select{source|destination}2, instead of %0">;

//===--- Whole tests ------------------------------------------------------===//

def warn_idle_subexecs : Warning<
  "a transfer of %0 has work for only %1 of its %2 sub-executors">;
def warn_two_fills : Warning<
  "'fill' has no effect, because 'fill_compress' is set too">;
def warn_oversubscribed : Warning<
  "%0 runs %1 %2s at once, but has %3 %select{core|compute unit}4%s3">;
def warn_shared_hardware_queues : Warning<
  "%0 copies run at once on GPU %1, which has hardware queues for %2; some "
  "will wait for others">;
def err_mixed_subindices : Error<
  "within a test, %0 must have a sub-index everywhere or nowhere">;
def note_first_subindex : Note<"it is used as %0 here">;
def err_search_on_executor : Error<
  "0 sub-executors searches for the best count, which only C and G executors "
  "can do; %0 is a %1">;
def err_partial_search : Error<
  "0 sub-executors searches for one count for all transfers of a test, but this "
  "one has %0">;
def note_searching_transfer : Note<"this one has 0">;
def warn_block_splits_wavefront : Warning<
  "a block of %0 lanes is no multiple of %1, the wavefront of %2, so some "
  "lanes will idle">;
def err_device_too_small : Error<
  "this test needs %0 on %1 %2, which has %3">;
