//===- Layout.td - Mistakes in kernels, regions and routes ----------------===//

include "Basic/Diagnostics/Diagnostic.td"

def note_on_tiles : Note<"on %select{tile|%1 tiles:}0 %2">;

// Where a statement may stand.
def err_misplaced_statement : Error<
  "'%0' can stand only in %select{the block of a region|a kernel|"
  "a kernel or the block of a region}1">;
def err_foreign_statement : Error<
  "this statement cannot stand in %select{the block of a region|a kernel}0">;
def err_on_in_kernel : Error<
  "a statement of a kernel runs on its tile, so it takes no 'on'">;
def err_second_run : Error<"a test can have only one 'run'">;
def note_other_statement : Note<"the other is here">;
def warn_unused_region : Warning<
  "region '%0' has %select{code|a transport}1, but no test runs it">;

// Kernels.
def err_launch_parameter_decides : Error<
  "'%0' is passed at launch, so it cannot decide %select{which statements exist|"
  "a type|the number of operands|the shape of the kernel}1; make it 'const'">;
def err_unknown_memory_kind : Error<
  "in a kernel, 'in' takes the letter of a kind of memory, such as \"F\", not %0">;
def err_memory_kind_needs_gpu : Error<
  "%0 needs a tile that is a GPU, but this one is %1">;
def err_socket_direction : Error<
  "'%0' is an %select{'in' socket, so it cannot send|"
  "'out' socket, so it cannot receive}1">;
def err_socket_in_forall : Error<"a socket cannot appear in a 'forall'">;
def err_message_without_length : Error<
  "a message needs a type and a length, and a number alone has neither; send "
  "an array">;

// Geovars and code.
def err_geovar_without_tile : Error<
  "'@%0' has a value only for a tile: in a kernel, or in 'code', 'geovar', "
  "'link' or the target of 'paint'">;
def err_geovar_without_value : Error<
  "geovar '%0' has no value here%select{|; did you mean '%2'?}1">;
def err_geovar_conflict : Error<"geovar '%0' is given two values, %1 and %2">;
def err_geovar_cycle : Error<"geovar '%0' depends on itself">;
def err_geovar_predefined : Error<"'@%0' is predefined; choose another name">;
def err_code_conflict : Error<
  "a tile can have only one 'code'%select{|, but copies of this one overlap}0">;

// Grids.
def err_too_few_executors : Error<
  "a grid of %0 by %1 needs %2 executor%s2, but this names %3; 'fold = true' "
  "would start the list over">;
def err_tile_cannot_compute : Error<"a tile must be a CPU or a GPU, but %0 is a %1">;
def err_outside_grid : Error<
  "this %select{region|route}0 leaves the grid of %1 by %2"
  "%select{|, in which x is the GPU and y the rank}3">;

// Paths.
def err_path_without_run : Error<
  "a path has a meaning only in a 'transport', or after the 'run' of a test">;
def err_region_not_placed : Error<
  "this region is no part of %select{what the test runs|"
  "the region that holds the transport}0">;
def err_ambiguous_path : Error<"'%0' could be %1">;

// Terminals and routes.
def err_unknown_socket : Error<
  "no kernel here has a socket '%0'%select{|; did you mean '%2'?}1">;
def err_unknown_terminal : Error<
  "there is no terminal '%0' here%select{|; did you mean '%2'?}1">;
def err_not_a_socket_name : Error<
  "expected the name of a socket, with at most one subscript">;
def err_terminal_without_socket : Error<
  "terminal '%0' lies where no kernel has a socket '%1'">;
def err_tag_mismatch : Error<"this joins %0 to %1">;
def err_direction_mismatch : Error<
  "a route %select{starts at an 'out'|ends at an 'in'}1 socket, but '%0' is an "
  "%select{'in'|'out'}1 socket">;
def err_pin_count_mismatch : Error<
  "this joins %0 %select{pin|socket}2%s0 to %1; %select{it needs as many at "
  "each end, or one at the start|it needs as many at each end}2">;
def err_two_routes_in : Error<"socket '%0' is given a second route in">;
def err_two_routes_out : Error<
  "socket '%0' is given a second route out; 'to REGION' sends to many">;
def err_via_with_route : Error<"'via' names the relays, so 'route' cannot">;
def err_no_path : Error<
  "there is no path from %0 to %1%select{| by this mover|: a DMA engine needs a "
  "GPU at one end|: one of them has no NIC near it}2">;

// Messages.
def err_receive_without_route : Error<"no route leads into socket '%0'">;
def err_too_few_sends : Error<
  "socket '%0' receives %1 message%s1, but is sent %select{only |}3%2">;
def err_message_not_received : Error<
  "nobody receives this message: %select{no route leads out of socket '%0'|"
  "socket '%0' sends %2, but the other end receives %3}1">;
def note_route_here : Note<"the route is given here">;
def err_message_type : Error<"this receives a message of %0, but %1 is needed">;
def err_message_length : Error<
  "this receives a message of %0 element%s0, but the statement has %1">;
def note_sent_here : Note<"tile %0 sends it here">;
def err_deadlock : Error<
  "deadlock: %select{receives on %1 tiles wait for each other|"
  "this receive waits for a later send of its own tile}0">;
def note_waits_for : Note<"tile %0 waits here for '%1' from tile %2">;
def note_cycle_goes_on : Note<"the cycle goes on through %0 more tile%s0">;

def err_layout_size_limit : Error<
  "the tiles have more than the limit of %0 statements and hops; "
  "--max-tile-operations raises it">;
def err_tile_limit : Error<
  "this takes %1 tiles, more than the limit of %0; --max-tiles raises it">;
def err_region_depth_limit : Error<
  "regions nest beyond the limit of %0 levels; --max-nesting raises it">;
