//===- Statement.td - Mistakes in arrays, statements and checks -----------===//

include "Basic/Diagnostics/Diagnostic.td"

// Tests and options.
def err_outside_test : Error<"this statement can stand only in a test">;
def err_nested_test : Error<"a test cannot stand in another test">;
def note_enclosing_test : Note<"the other test begins here">;
def warn_duplicate_test : Warning<
  "an earlier test of the same size is named '%0' too">;
def err_empty_test : Error<"test '%0' has no transfer">;
def err_unknown_option : Error<
  "no option is named '%0'; %select{the options are %3|did you mean '%2'?}1">;
def err_option_out_of_scope : Error<
  "'%0' can be set only on %select{a 'transfer' or |}1a test">;

// Arrays and their first values.
def err_array_without_memory : Error<
  "array '%0' needs a memory, such as 'in \"C0\"'">;
def err_not_one_device : Error<
  "this names %0 memories, but an array lies in exactly one">;
def note_on_every_rank : Note<
  "a name without a rank is on every rank; that of rank 0 is '%0'">;
def note_device_needs_quotes : Note<
  "a memory or an executor is a string, as in \"%0\"">;
def err_too_large : Error<"%0 is larger than the limit of %1">;
def err_does_not_fit : Error<"%0 is not a value of type %1">;
def err_list_length : Error<
  "this list has %0 item%s0, but %1 %select{are|is}2 needed">;
def err_link_rank : Error<
  "'%0' has %1 dimension%s1, but this formula has %2 %select{indices|index}3">;
def err_link_too_late : Error<
  "'link' gives an array its first values, but '%0' already has values">;
def err_link_length : Error<
  "%select{'%1' holds|'%1' wrote}0 %2 byte%s2, but array '%3' has %4">;
def err_link_not_allowed : Error<
  "this would run '%0'; pass --allow-link if you trust it">;
def err_link_program_failed : Error<"'%0' failed: %1">;
def err_link_time_limit : Error<
  "'%0' ran past the limit of %1; --link-timeout sets it">;
def note_link_output : Note<"its last line of output was: %0">;

// Views.
def err_too_many_subscripts : Error<"%0 has only %1 dimension%s1">;
def err_not_affine : Error<
  "a 'forall' index can only be added, subtracted and multiplied by integers, "
  "to make a subscript; '%0' cannot apply here">;
def err_index_without_extent : Error<
  "'%0' stands alone in no subscript, so it has no extent; write "
  "'%0 in 0..<n'">;
def err_forall_needs_element : Error<
  "in a 'forall' or a contraction, each operand is one element, but this has "
  "%0 more dimension%s0">;
def err_statement_in_formula : Error<
  "a function that a 'forall' or a 'link' calls cannot hold this statement">;
def err_reduction_without_range : Error<
  "'%0' needs a range, as in '%0 in 0..<n'">;

// Statements.
def err_type_mismatch : Error<
  "this is %0, but %1 is needed; convert it with %1(...)">;
def err_mixed_destinations : Error<
  "this is %0, but the first destination is %1">;
def err_length_mismatch : Error<
  "this has %0 element%s0, but the statement has %1">;
def note_length_from_here : Note<"the length comes from here">;
def err_sqrt_of_integers : Error<
  "'sqrt' needs floats, but this is %0; convert it with f32(...)">;
def err_no_array : Error<"this statement neither reads nor writes an array">;
def err_old_in_statement : Error<
  "'old' can stand only in 'print' and 'expect'">;
def err_unwritten_read : Error<"this reads %0, which nothing has written">;
def err_overlap : Error<
  "this reads %0, which the statement writes at another position">;
def err_written_twice : Error<"this statement writes %0 twice">;
def note_written_here : Note<"it is written here">;
def err_strided_copy : Error<
  "%0 copies only contiguous elements, but this view is strided">;

// Checks.
def err_contraction_in_check : Error<
  "a contraction can stand only in a statement; assign it to an array, or give "
  "every index a range">;
def err_expect_needs_comparison : Error<
  "'expect' takes one comparison, such as 'a == b' or 'bandwidth >= 40GB/s'">;
def err_expect_without_subject : Error<
  "this compares neither data nor a measurement; use 'assert' for compile-time "
  "values">;
def err_measurement_equality : Error<
  "a measurement is never exact; compare it with <, <=, > or >=">;
def warn_bound_without_unit : Warning<
  "this bound has no unit of %select{rate|time}1, so it is %0 "
  "%select{bytes a second; write it like 40GB/s|seconds; write it like 20us}1">;
def err_bound_in_wrong_unit : Error<
  "this bound is a %select{time, but a rate such as 40GB/s|"
  "rate, but a time such as 20us}0 is measured here">;
def err_expect_covers_nothing : Error<
  "the block around this 'expect' has no transfer that moves data">;
