"""layouts.py FIRST COUNT FOLDER: writes a random layout for each seed.

This script runs the tiles itself, with sends that never block. A layout that ends goes
into FOLDER/live.tb, with a test for each rotation, with elision and without, and each
expects the values found here. One that gets stuck goes into FOLDER/stuck-SEED.tb.
"""

import collections
import itertools
import pathlib
import random
import sys

SIDE = 3


def random_statements(rng, tiles, routes):
    """For each tile, its statements as (destinations, sources)."""
    programs = [[] for _ in tiles]
    for _ in range(rng.randint(2, 7)):
        route = rng.randrange(len(routes))
        sender, receiver = (programs[tile] for tile in routes[route])
        send, receive = f"out{route}", f"in{route}"
        # A statement that has just received may send as well.
        if sender and sender[-1][0][-1] in "ab" and rng.random() < 0.4:
            sender[-1] = (rng.choice([sender[-1][0], []]) + [send], sender[-1][1])
        else:
            sender.append(([send], rng.sample("ab", rng.choice([1, 1, 2]))))
        extra = rng.sample("ab", rng.choice([0, 0, 1]))
        receiver.append(([rng.choice("ab")], [receive] + extra))
    for program in programs:
        if rng.random() < 0.5:
            rng.shuffle(program)
    return programs


def first_values(name, tile, length):
    step = 1 if name == "a" else 1000
    return [(tile * length + n + 1) * step for n in range(length)]


def run(programs, length):
    """The arrays of each tile at the end, or None if some tile never gets there."""
    arrays = [
        {name: first_values(name, tile, length) for name in "ab"}
        for tile in range(len(programs))
    ]
    left = [collections.deque(program) for program in programs]
    mail = collections.defaultdict(collections.deque)

    def is_ready(tile):
        return left[tile] and all(s in "ab" or mail[s] for s in left[tile][0][1])

    while ready := [tile for tile in range(len(programs)) if is_ready(tile)]:
        own = arrays[ready[0]]
        destinations, sources = left[ready[0]].popleft()
        operands = [own[s] if s in "ab" else mail[s].popleft() for s in sources]
        result = [sum(column) for column in zip(*operands)]
        for name in destinations:
            if name in "ab":
                own[name] = result
            else:
                mail[name.replace("out", "in")].append(result)
    return None if any(left) else arrays


def declarations(rng, seed, tiles, routes, programs, length):
    yield f"kernel k{seed}() {{"
    for route in range(len(routes)):
        yield f"  in in{route}; out out{route}"
    yield f"  array a: i32[{length}]; array b: i32[{length}]"
    for tile, program in enumerate(programs):
        yield f"  if @i == {tile} {{"
        for destinations, sources in program:
            yield f"    {', '.join(destinations)} = {' + '.join(sources)}"
        yield "  }"
    yield "}"
    yield f"region r{seed} = rect(0, 0, {tiles[-1][0] + 1}, {tiles[-1][1] + 1}) {{"
    yield f"  code k{seed}()"
    yield f"  link a[x, n] = x * {length} + n + 1"
    yield f"  link b[x, n] = (x * {length} + n + 1) * 1000"
    for route, (sender, receiver) in enumerate(routes):
        way = rng.choice(["direct", "xy", "yx", "mesh"])
        mover = rng.randrange(3)
        yield (
            f"  paint out{route} -> in{route} to {tiles[receiver]} "
            f'on tile{tiles[sender]} with route = "{way}", mover = MOVERS[{mover}]'
        )
    yield "}"


def tests(rng, seed, arrays):
    turns = [f"r{seed}"] + [f"rotate(r{seed}, R{angle})" for angle in (90, 180, 270)]
    for turned, elide in itertools.product(turns, ["true", "false"]):
        yield f'test "{turned}, {elide}" with iterations = 2, warmups = 0 {{'
        yield (
            f"  run {turned} on grid({SIDE}, {SIDE}, ON, fold = true) "
            f"with elide = {elide}, chunks = {rng.choice([1, 1, 2, 3])}"
        )
        for name in "ab" if arrays else "":
            yield f"  expect r{seed}.{name} == {[own[name] for own in arrays]}"
        yield "}"


def layout(seed):
    rng = random.Random(seed)
    width, height = rng.choice([(2, 1), (3, 1), (2, 2), (3, 2)])
    tiles = [(x, y) for y in range(height) for x in range(width)]
    routes = [rng.choices(range(len(tiles)), k=2) for _ in range(rng.randint(1, 4))]
    length = rng.choice([1, 5, 20])
    programs = random_statements(rng, tiles, routes)
    arrays = run(programs, length)
    lines = [
        *declarations(rng, seed, tiles, routes, programs, length),
        *tests(rng, seed, arrays),
    ]
    return arrays is not None, "\n".join(lines) + "\n"


HEAD = """param ON = "C0"
let MOVERS = ["push", "pull", ON == "G*" ? "dma" : "push"]
"""

first, count, folder = int(sys.argv[1]), int(sys.argv[2]), pathlib.Path(sys.argv[3])
folder.mkdir(parents=True, exist_ok=True)
live = HEAD
for seed in range(first, first + count):
    ends, text = layout(seed)
    if ends:
        live += text
    else:
        (folder / f"stuck-{seed}.tb").write_text(HEAD + text)
(folder / "live.tb").write_text(live)
