//===- Syntax.td - Mistakes in the text of a script -----------------------===//

include "Basic/Diagnostics/Diagnostic.td"

// Tokens.
def err_stray_character : Error<
  "%0 has no meaning in a script%select{|; %2}1">;
def warn_hidden_line_break : Warning<
  "%0 looks like the end of the line, but the comment goes on after it; write "
  "a line break">;
def err_unclosed_string : Error<
  "this string, or a '{' in it, is not closed on its line">;
def err_unknown_escape : Error<
  "'%0' is no escape; after a backslash, write one of \\ \" { } n t">;
def err_rate_in_bits : Error<
  "'%0' counts bits, but a rate is in bytes; 400Gb/s is written 50GB/s">;
def err_malformed_number : Error<
  "'%0' is not a number; write it like 42, 0x2a, 64K, 0.5, 40GB/s or 20us">;
def err_literal_too_large : Error<
  "%0 does not fit in a 64-bit %select{integer|float}1">;

// Statements and expressions.
def err_expected : Error<"expected %0, found %1">;
def note_opened_here : Note<"to match this '%0'">;
def err_reserved_word : Error<
  "'%0' is a reserved word%select{; choose another name|, and begins no "
  "statement that this version has}1">;
def err_nested_too_deeply : Error<
  "this is nested beyond the limit of %0 levels; --max-nesting raises it">;
def err_expression_length_limit : Error<
  "this statement is longer than the limit of %0 tokens; "
  "--max-expression-length raises it">;
def err_line_length_limit : Error<
  "this line is longer than the limit of %0 bytes; --max-line-length raises it">;
def err_not_at_top_level : Error<
  "'%0' can stand only at the top level of a file">;
def err_transfer_line_in_block : Error<
  "a transfer line can stand only at the top level of a file; in a test, "
  "write 'transfer \"G0 -> G0 -> G1\"'">;
def err_return_outside_fn : Error<
  "'return' can stand only in a 'fn', and cannot leave a test">;
def err_unused_expression : Error<
  "this is neither a call nor an assignment, so it does nothing">;
def err_positional_after_named : Error<
  "an argument without a name cannot follow one with a name">;
def warn_missing_comma : Warning<
  "this is one item, a %select{sum|difference}0; put a comma before the sign, "
  "or a space after it">;

// Too many of any kind.
def err_error_limit : Error<
  "there are more errors than the limit of %0, so checking stops here; "
  "--max-diagnostics raises it">;
def warn_warning_limit : Warning<
  "'%0' is drawn %1 more time%s1 from here on, past the limit of %2; "
  "--max-diagnostics raises it">;
