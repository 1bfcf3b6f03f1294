//===- Layout.td - Explains Basic/Diagnostics/Layout.td -------------------===//

include "Explain/Tables/Explanation.td"

def : NoteExplanation<"on-tiles", "geovar-without-value",
  [{One mistake on many tiles is reported once. These are the tiles, in the coordinates
  of the grid.}]>;

// Where a statement may stand.
def : Explanation<"misplaced-statement",
  [{Sockets belong to a kernel. 'code', 'geovar', 'terminal' and 'transport' describe a
  region, and stand in its block.}], [{
  kernel fill() { array v: f32[4]; v = 1 }
  region row = rect(0, 0, 2, 1)`=> { code fill() }`
  test "fill" { `code fill(); =>`run row on grid(2, 1, "G*") } }]>;
def : Explanation<"foreign-statement",
  [{A kernel moves data on its tile, and the block of a region attaches things to tiles.
  Checks and transfers belong to the test, where a path such as row.v names the arrays
  of tiles.}], [{
  kernel fill() { array v: f32[4]; v = 1`; print v=>` }
  region row = rect(0, 0, 2, 1) { code fill() }
  test "fill" { run row on grid(2, 1, "G*")`=>; print row.v` } }]>;
def : Explanation<"on-in-kernel",
  [{A kernel does not know its executor, which lets one layout run anywhere. The grid of
  the 'run' gives each tile one.}], [{
  kernel fill() { array v: f32[4]; v = 1` on "G0"=>` }
  region row = rect(0, 0, 2, 1) { code fill() }
  test "fill" { run row on grid(2, 1, "G*") } }]>;
def : Explanation<"second-run",
  [{A test places one region on one grid. To run two at once, join them with 'union' or
  a stack.}], [{
  kernel fill() { array v: f32[4]; v = 1 }
  region row = rect(0, 0, 2, 1) { code fill() }
  test "fill" {
    run `row=>vstack(row, row)` on grid(2, 2, "G*")
    `run move(row, 0, 1) on grid(2, 2, "G*")=>`
  } }]>;
def : NoteExplanation<"other-statement", "second-run",
  [{This is the statement with which the one in the error clashes.}]>;
def : Explanation<"unused-region",
  [{Nothing of this region runs, nor is its kernel checked. It was probably left out of
  a 'union' or a stack.}], [{
  kernel fill() { array v: f32[4]; v = 1 }
  region row = rect(0, 0, 2, 1) { code fill() }
  region top = rect(0, 1, 2, 1) { code fill() }
  test "fill" { run `row=>union(row, top)` on grid(2, 2, "G*") } }]>;

// Kernels.
def : Explanation<"launch-parameter-decides",
  [{A kernel is compiled once for all values of its launch parameters, so they cannot
  change its code. With 'const', each value gets a variant of its own.}], [{
  kernel fill(`=>const `first) {
    array v: f32[4] = 0
    if first { v = 1 } else { v = v + 1 }
  }
  region row = rect(0, 0, 2, 1) { code fill(@x == 0) }
  test "fill" { run row on grid(2, 1, "G*") } }]>;
def : Explanation<"unknown-memory-kind",
  [{The array of a kernel lies with its tile, so 'in' gives only the kind of memory,
  without an index.}], [{
  kernel fill() { array v: f32[4] in "F`0=>`"; v = 1 }
  region row = rect(0, 0, 2, 1) { code fill() }
  test "fill" { run row on grid(2, 1, "G*") } }]>;
def : Explanation<"memory-kind-needs-gpu",
  [{This kind of memory belongs to a GPU, but the grid puts the tile on a CPU. Without
  'in', an array suits either.}], [{
  kernel fill() { array v: f32[4] in "F"; v = 1 }
  region row = rect(0, 0, 2, 1) { code fill() }
  test "fill" { run row on grid(2, 1, "`C=>G`*") } }]>;
def : Explanation<"socket-direction",
  [{A kernel sends by assigning to an 'out' socket, and receives by reading an 'in'
  socket.}], [{
  kernel shift() {
    in rx; out tx
    array v: f32[4] = @x
    `rx=>tx` = v
    v = rx
  }
  region ring = rect(0, 0, 2, 1) {
    code shift()
    paint tx -> rx to (@x + 1, 0) wrap
  }
  test "shift" { run ring on grid(2, 1, "G*") } }]>;
def : Explanation<"socket-in-forall",
  [{A message is sent and received whole, so a socket has no elements to name. Receive
  it into an array, and use that.}], [{
  kernel shift() {
    in rx; out tx
    array v: f32[4] = @x
    tx = v
    `forall i: v[i] = rx=>v = rx`
  }
  region ring = rect(0, 0, 2, 1) {
    code shift()
    paint tx -> rx to (@x + 1, 0) wrap
  }
  test "shift" { run ring on grid(2, 1, "G*") } }]>;
def : Explanation<"message-without-length",
  [{A message takes its type and its length from the arrays of its statement.}], [{
  kernel shift() {
    in rx; out tx
    array v: f32[4] = @x
    tx = `1=>v`
    v = rx
  }
  region ring = rect(0, 0, 2, 1) {
    code shift()
    paint tx -> rx to (@x + 1, 0) wrap
  }
  test "shift" { run ring on grid(2, 1, "G*") } }]>;

// Geovars and code.
def : Explanation<"geovar-without-tile",
  [{The block of a region is evaluated once, and not for each tile. To name a value that
  differs between tiles, declare a geovar.}], [{
  kernel fill(value) { array v: f32[4]; v = value }
  region row = rect(0, 0, 2, 1) {
    `let=>geovar` gain = @x + 1
    code fill(`=>@`gain)
  }
  test "fill" { run row on grid(2, 1, "G*") } }]>;
def : Explanation<"geovar-without-value",
  [{A tile has only the geovars of the regions that cover it. One that is given with
  'on' needs a value for the other tiles too.}], [{
  kernel fill(value) { array v: f32[4]; v = value }
  region row = rect(0, 0, 2, 1) {
    geovar gain = 2 on tile(0, 0)
    `=>geovar gain = 1 on tile(1, 0)`
    code fill(@gain)
  }
  test "fill" { run row on grid(2, 1, "G*") } }]>;
def : Explanation<"geovar-conflict",
  [{The order of a region's block does not matter, so a later value does not override an
  earlier one. Give each tile one value.}], [{
  kernel fill(value) { array v: f32[4]; v = value }
  region row = rect(0, 0, 2, 1) {
    geovar gain = 1`=> on tile(1, 0)`
    geovar gain = 2 on tile(0, 0)
    code fill(@gain)
  }
  test "fill" { run row on grid(2, 1, "G*") } }]>;
def : Explanation<"geovar-cycle",
  [{A geovar may read others, but not itself through them. It has one value for each
  tile, and is never updated.}], [{
  kernel fill(value) { array v: f32[4]; v = value }
  region row = rect(0, 0, 2, 1) {
    geovar gain = `@gain=>@x` + 1
    code fill(@gain)
  }
  test "fill" { run row on grid(2, 1, "G*") } }]>;
def : Explanation<"geovar-predefined",
  [{@x, @y, @w, @h and @i give a tile's place in its region, and cannot be set.}], [{
  kernel fill(value) { array v: f32[4]; v = value }
  region row = rect(0, 0, 2, 1) {
    geovar `w=>weight` = 3
    code fill(@`w=>weight`)
  }
  test "fill" { run row on grid(2, 1, "G*") } }]>;
def : Explanation<"code-conflict",
  [{A tile runs one kernel. Here two regions with code cover it, or copies of one region
  lie closer together than it is wide.}], [{
  kernel fill() { array v: f32[4]; v = 1 }
  region row = rect(0, 0, 2, 1) { code fill() }
  test "fill" { run rep(row, 2, `1=>2`, 0) on grid(4, 1, "G*") } }]>;

// Grids.
def : Explanation<"too-few-executors",
  [{Each tile of the grid gets an executor of its own, since sharing one changes what is
  measured. 'fold = true' asks for that.}], [{
  kernel fill() { array v: f32[4]; v = 1 }
  region row = rect(0, 0, 2, 1) { code fill() }
  test "fill" { run row on grid(4, 2, "G*"`=>, fold = true`) } }]>;
def : Explanation<"tile-cannot-compute",
  [{A tile runs a kernel, which needs CPU cores or a GPU. DMA engines carry messages
  when a route has mover = "dma".}], [{
  kernel fill() { array v: f32[4]; v = 1 }
  region row = rect(0, 0, 2, 1) { code fill() }
  test "fill" { run row on grid(2, 1, "`D=>G`*") } }]>;
def : Explanation<"outside-grid",
  [{Every tile and relay needs an executor, so it must lie on the grid, which starts at
  (0, 0). Without 'on', the grid is the GPUs by the ranks.}], [{
  kernel fill() { array v: f32[4]; v = 1 }
  region row = rect(0, 0, 2, 1) { code fill() }
  test "fill" { run rotate(row, R90) on grid(`2, 1=>1, 2`, "G*") } }]>;

// Paths.
def : Explanation<"path-without-run",
  [{A path names the arrays of tiles, which exist only once 'run' has placed the
  region.}], [{
  kernel fill() { array v: f32[4]; v = 1 }
  region row = rect(0, 0, 2, 1) { code fill() }
  test "fill" {
    `print row.v=>`
    run row on grid(2, 1, "G*")
    `=>print row.v`
  } }]>;
def : Explanation<"region-not-placed",
  [{A path is looked up in what the test runs, or in the region that holds the
  'transport'. This region is not in there.}], [{
  kernel fill() { array v: f32[4]; v = 1 }
  region row = rect(0, 0, 2, 1) { code fill() }
  region top = rect(0, 1, 2, 1) { code fill() }
  test "fill" { run `row=>union(row, top)` on grid(2, 2, "G*"); print top.v } }]>;
def : Explanation<"ambiguous-path",
  [{The region is placed more than once. Put the name of an enclosing region before it
  to say which is meant.}], [{
  kernel fill() { array v: f32[4]; v = 1 }
  region row = rect(0, 0, 2, 1) { code fill() }
  region low = move(row, 0, 0)
  region high = move(row, 0, 1)
  test "fill" { run union(low, high) on grid(2, 2, "G*"); print `=>high.`row.v } }]>;

// Terminals and routes.
def : Explanation<"unknown-socket",
  [{A route skips the tiles that lack its socket. If all of them do, the name is
  wrong.}], [{
  kernel shift() {
    in rx; out tx
    array v: f32[4] = @x
    tx = v
    v = rx
  }
  region ring = rect(0, 0, 2, 1) {
    code shift()
    paint `tz=>tx` -> rx to (@x + 1, 0) wrap
  }
  test "shift" { run ring on grid(2, 1, "G*") } }]>;
def : Explanation<"unknown-terminal",
  [{A 'transport' joins terminals, which regions declare. A socket's own name is not
  one.}], [{
  kernel source() { out tx; array v: f32[4] = 1; tx = v }
  kernel target() { in rx; array v: f32[4]; v = rx }
  region a = tile(0, 0) { code source(); terminal result = tx }
  region b = tile(1, 0) { code target(); terminal input = rx }
  region both = union(a, b) { transport a.`tx=>result` -> b.input }
  test "send" { run both on grid(2, 1, "G*") } }]>;
def : Explanation<"not-a-socket-name",
  [{The ends of a 'paint' are sockets of the kernel, by name, or elements of an array of
  sockets. The tile is given after 'to'.}], [{
  kernel shift() {
    in rx; out tx
    array v: f32[4] = @x
    tx = v
    v = rx
  }
  region ring = rect(0, 0, 2, 1) {
    code shift()
    paint tx -> `ring.=>`rx to (@x + 1, 0) wrap
  }
  test "shift" { run ring on grid(2, 1, "G*") } }]>;
def : Explanation<"terminal-without-socket",
  [{Each tile of a terminal is one of its pins, so each needs the socket. 'on' narrows
  the terminal to the tiles that have it.}], [{
  kernel source() { out tx; array v: f32[4] = 1; tx = v }
  kernel target() { in rx; array v: f32[4]; v = rx }
  region a = tile(0, 0) { code source(); terminal result = tx }
  region b = tile(1, 0) { code target(); terminal input = rx }
  region both = union(a, b) {
    terminal spare = tx`=> on tile(0, 0)`
    transport a.result -> b.input
  }
  test "send" { run both on grid(2, 1, "G*") } }]>;
def : Explanation<"tag-mismatch",
  [{A tag says what a terminal carries, and a 'transport' joins only equal tags. That
  catches parts which are wired to the wrong place.}], [{
  kernel source() { out tx; array v: f32[4] = 1; tx = v }
  kernel target() { in rx; array v: f32[4]; v = rx }
  region a = tile(0, 0) { code source(); terminal result = tx tag sums }
  region b = tile(1, 0) { code target(); terminal input = rx tag `rows=>sums` }
  region both = union(a, b) { transport a.result -> b.input }
  test "send" { run both on grid(2, 1, "G*") } }]>;
def : Explanation<"direction-mismatch",
  [{The arrow of a route points the way that the data goes: from an 'out' socket to an
  'in' socket.}], [{
  kernel shift() {
    in rx; out tx
    array v: f32[4] = @x
    tx = v
    v = rx
  }
  region ring = rect(0, 0, 2, 1) {
    code shift()
    paint `rx=>tx` -> rx to (@x + 1, 0) wrap
  }
  test "shift" { run ring on grid(2, 1, "G*") } }]>;
def : Explanation<"pin-count-mismatch",
  [{A route joins its ends in order, the first to the first. Only a single pin may feed
  many.}], [{
  kernel source() { out tx; array v: f32[4] = 1; tx = v }
  kernel target() { in rx; array v: f32[4]; v = rx }
  region a = rect(0, 0, 2, 1) { code source(); terminal result = tx }
  region b = rect(0, 1, `1=>2`, 1) { code target(); terminal input = rx }
  region both = union(a, b) { transport a.result -> b.input }
  test "send" { run both on grid(2, 2, "G*") } }]>;
def : Explanation<"two-routes-in",
  [{The k-th send meets the k-th receive, which needs one sender for each socket. To
  gather, declare an array of sockets.}], [{
  kernel shift() {
    in rx; out tx
    array v: f32[4] = @x
    tx = v
    v = rx
  }
  region ring = rect(0, 0, 2, 1) {
    code shift()
    paint tx -> rx to (`0=>1 - @x`, 0)
  }
  test "shift" { run ring on grid(2, 1, "G*") } }]>;
def : Explanation<"two-routes-out",
  [{One statement says where a socket's messages go. To send each to several tiles, give
  it a region as its target.}], [{
  kernel shift() {
    in rx; out tx
    array v: f32[4] = @x
    tx = v
    v = rx
  }
  region ring = rect(0, 0, 2, 1) {
    code shift()
    paint tx -> rx to (1, 0) on tile(0, 0)
    paint tx -> rx to (0, 0) on tile(`0=>1`, 0)
  }
  test "shift" { run ring on grid(2, 1, "G*") } }]>;
def : Explanation<"via-with-route",
  [{'route' picks the relays by a rule and 'via' lists them, so only one can be given.}], [{
  kernel source() { out tx; array v: f32[4] = 1; tx = v }
  kernel target() { in rx; array v: f32[4]; v = rx }
  region a = tile(0, 0) { code source(); terminal result = tx }
  region b = tile(1, 1) { code target(); terminal input = rx }
  region both = union(a, b) { transport a.result -> b.input with `route = "xy", =>`via = [tile(0, 1)] }
  test "send" { run both on grid(2, 2, "G*") } }]>;
def : Explanation<"no-path",
  [{No step or chain of relays can carry the message as it is asked for. Choose another
  mover, or other executors for the tiles.}], [{
  kernel shift() {
    in rx; out tx
    array v: f32[4] = @x
    tx = v
    v = rx
  }
  region ring = rect(0, 0, 2, 1) {
    code shift()
    paint tx -> rx to (@x + 1, 0) wrap with mover = "`dma=>push`"
  }
  test "shift" { run ring on grid(2, 1, "C*") } }]>;

// Messages.
def : Explanation<"receive-without-route",
  [{The tile would wait for ever. At the edge of a region no route comes in, unless the
  'paint' wraps; otherwise the kernel must not receive there.}], [{
  kernel shift() {
    in rx; out tx
    array v: f32[4] = @x
    if @x == 0 { tx = v }
    `v = rx=>if @x > 0 { v = rx }`
  }
  region ring = rect(0, 0, 2, 1) {
    code shift()
    paint tx -> rx to (@x + 1, 0)
  }
  test "shift" { run ring on grid(2, 1, "G*") } }]>;
def : Explanation<"too-few-sends",
  [{Each mention of an 'in' socket receives a message of its own, and the last would
  never come. To use one twice, store it first.}], [{
  kernel shift() {
    in rx; out tx
    array v: f32[4] = @x
    tx = v
    v = `rx * rx=>rx; v = v * v`
  }
  region ring = rect(0, 0, 2, 1) {
    code shift()
    paint tx -> rx to (@x + 1, 0) wrap
  }
  test "shift" { run ring on grid(2, 1, "G*") } }]>;
def : Explanation<"message-not-received",
  [{Sends never block, so a surplus message would be lost in silence, and left over for
  the next run.}], [{
  kernel shift() {
    in rx; out tx
    array v: f32[4] = @x
    tx = v
    tx = 2 * v
    v = rx`=> + rx`
  }
  region ring = rect(0, 0, 2, 1) {
    code shift()
    paint tx -> rx to (@x + 1, 0) wrap
  }
  test "shift" { run ring on grid(2, 1, "G*") } }]>;
def : NoteExplanation<"route-here", "too-few-sends",
  [{This route joins the two sockets whose messages do not match.}]>;
def : Explanation<"message-type",
  [{A message keeps the type of the statement that sends it. Cast it on either side; on
  the sender's, that changes how many bytes travel.}], [{
  kernel shift() {
    in rx; out tx
    array v: f32[4] = @x
    tx = f16(v)
    v = `rx=>f32(rx)`
  }
  region ring = rect(0, 0, 2, 1) {
    code shift()
    paint tx -> rx to (@x + 1, 0) wrap
  }
  test "shift" { run ring on grid(2, 1, "G*") } }]>;
def : Explanation<"message-length",
  [{A message is received whole, by a statement of the same length. Not even a message
  of one element spreads.}], [{
  kernel shift() {
    in rx; out tx
    array v: f32[4] = @x
    tx = v[0..<2]
    v`=>[2..<4]` = rx
  }
  region ring = rect(0, 0, 2, 1) {
    code shift()
    paint tx -> rx to (@x + 1, 0) wrap
  }
  test "shift" { run ring on grid(2, 1, "G*") } }]>;
def : NoteExplanation<"sent-here", "message-length",
  [{This is the send that the receive meets.}]>;
def : Explanation<"deadlock",
  [{Each of these tiles receives before it makes the send that the next one waits for.
  Sends never block, so sending first on one of them breaks the cycle.}], [{
  kernel shift() {
    in rx; out tx
    array v: f32[4] = @x
    `v = rx; tx = v=>tx = v; v = rx`
  }
  region ring = rect(0, 0, 16, 1) {
    code shift()
    paint tx -> rx to (@x + 1, 0) wrap
  }
  test "shift" { run ring on grid(16, 1, "C0") } }]>;
def : NoteExplanation<"waits-for", "deadlock",
  [{This is one step of the cycle.}]>;
def : NoteExplanation<"cycle-goes-on", "deadlock",
  [{Of a long cycle, only the first steps are shown.}]>;

def : Explanation<"tile-limit",
  [{The compiler holds every tile of a region, and evaluates a kernel for each. A tile is
  an executor's share of the work, not an element: give it an array.}], [{
  kernel fill() { array v: f32[1K]; v = 1 }
  region all = rect(0, 0, `1K, 1K=>2, 2`) { code fill() }
  test "fill" { run all on grid(2, 2, "G*") } }]>;
def : Explanation<"region-depth-limit",
  [{A region keeps the regions that it was built of. Build it in one call, with a list or
  a count, and not a part at a time.}], [{
  # tbc: --max-nesting=8
  fn shift(r, n) { return `n == 0 ? r : shift(move(r, 0, 0), n - 1)=>move(r, 0, 0)` }
  kernel fill() { array v: f32[1K]; v = 1 }
  region one = shift(tile(0, 0), 40) { code fill() }
  test "fill" { run one on grid(1, 1, "G0") } }]>;
def : Explanation<"layout-size-limit",
  [{The plan holds each statement of each tile, and each hop of each message. Send fewer
  and longer messages, or over fewer relays.}], [{
  kernel end() {
    in rx; out tx
    array v: f32[4] = pattern
    for i in 0..<2000 { if @i == 0 { tx = v } else { v = rx + 1 } }
  }
  region pair = union(tile(0, 0), tile(2000, 0)) {
    code end()
    paint tx -> rx to (@x + 2000, 0) with route = "`mesh=>direct`"
  }
  test "far" { run pair on grid(2001, 1, "C0") } }]>;
