//===- Script.td - Mistakes in compile-time values ------------------------===//

include "Basic/Diagnostics/Diagnostic.td"

// How the compiler got to a mistake.
def note_in_call : Note<"in this call of '%0'">;
def note_in_round : Note<"with %0 = %1">;
def note_in_import : Note<"in the file imported here">;
def note_steps_left_out : Note<"%0 more calls and loops are not shown">;

// Names.
def err_unknown_name : Error<
  "nothing is named '%0'%select{|; did you mean '%2'?}1">;
def err_unknown_member : Error<"%3 has no '%0'%select{|; did you mean '%2'?}1">;
def err_redeclared : Error<"'%0' is already declared in this block">;
def err_imported_twice : Error<
  "this imports '%0', which an earlier import declares too">;
def note_declared_here : Note<"'%0' is declared here">;

// Values.
def err_wrong_type : Error<"expected %0, found %1">;
def err_wrong_operands : Error<"'%0' does not apply to %1">;
def err_overflow : Error<"%0 does not fit in a 64-bit %select{integer|float}1">;
def err_division_by_zero : Error<"this divisor is 0">;
def err_out_of_domain : Error<"%0 must be %1, not %2">;
def err_index_out_of_bounds : Error<
  "%0 is out of bounds: %select{the list has %2 item%s2|"
  "this dimension has %2 element%s2}1">;
def err_empty_reduction : Error<"'%0' of no values has no result">;
def err_assertion_failed : Error<"assertion failed%select{|: %1}0">;
def err_unknown_hops : Error<
  "this machine does not say how many links lie between GPUs %0 and %1">;
def err_unknown_numa_node : Error<
  "this machine does not say which NUMA node is nearest to GPU %0">;

// Calls.
def err_too_many_arguments : Error<"'%0' takes %1 argument%s1, not %2">;
def err_missing_argument : Error<"this call of '%0' gives no value for '%1'">;
def err_unknown_argument : Error<
  "'%3' has no parameter '%0'%select{|; did you mean '%2'?}1">;
def err_given_twice : Error<"'%0' is given twice">;

// Parameters and imports.
def err_unknown_param : Error<
  "no 'param' is named '%0'%select{|; did you mean '%2'?}1">;
def err_param_type : Error<"this sets '%0' to %1, but its default is %2">;
def err_import_not_found : Error<
  "cannot import '%0': there is no file %1">;
def err_import_cycle : Error<"'%0' imports itself through this line">;
def err_unreadable_file : Error<"%0">;
def err_no_tests : Error<"this file has no test to run">;

// Limits. Each is given the limit and then the amount.
def err_step_limit : Error<
  "evaluation takes more than the limit of %0 steps; --max-steps raises it">;
def err_round_limit : Error<
  "this takes %1 rounds, more than the limit of %0; --max-rounds raises it">;
def err_call_depth_limit : Error<
  "calls nest beyond the limit of %0 levels; --max-recursion raises it">;
def err_depth_limit : Error<
  "expressions, blocks and calls nest beyond the limit of %0 levels; "
  "--max-recursion raises it">;
def err_list_depth_limit : Error<
  "lists nest beyond the limit of %0 levels; --max-nesting raises it">;
def err_value_size_limit : Error<
  "this value has %1 items or bytes, more than the limit of %0; "
  "--max-value-size raises it">;
def err_term_limit : Error<
  "this has more than the limit of %0 operands and operators; "
  "--max-terms raises it">;
def err_program_size_limit : Error<
  "the program has more than the limit of %0 tests, arrays, statements and "
  "checks; --max-operations raises it">;
def err_listed_bytes_limit : Error<
  "lists and links put %1 bytes into the program, more than the limit of %0; "
  "--max-listed-bytes raises it">;
