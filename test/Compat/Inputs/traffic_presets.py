"""Builds the transfers of some presets from their descriptions, and compares tbc's.

A test is a list of entries as `--emit=transfers` spells them. Nothing here
reads or imitates the presets' scripts.
"""

import itertools
import math
import re
import subprocess
import sys

SIZE = 4096
FOUR = "numa=2,gpus=4"
# GPU k is next to NIC k; the first half of each is on node 0.
NICS = "numa=2,gpus=4,nics=4"


def build(preset, machine, ranks=1, size=SIZE, **variables):
    command = ["tbc", f"--preset={preset}", f"--machine={machine}"]
    command += [f"--ranks={ranks}", "--emit=transfers"]
    command += [f"--size={size}"] if size else []
    command += [f"-D{name}={value}" for name, value in variables.items()]
    done = subprocess.run(command, text=True, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert "[duplicate-test]" not in done.stderr, done.stderr
    entry = re.compile(r"\([^)]*\)(?:\+\d+\([^)]*\))?")
    return [entry.findall(line) for line in done.stdout.splitlines()]


def same(built, wanted):
    for number, (got, test) in enumerate(itertools.zip_longest(built, wanted), 1):
        assert got == test, f"test {number} is {got}, not {test}"


def move(source, executor, destination, subexecs, size=SIZE):
    return f"({source} {executor} {destination} {subexecs} {size})"


def parts(items, count, stride):
    n = len(items)
    cycles = math.gcd(n, stride)
    order = [
        items[at % n]
        for start in range(cycles)
        for at in range(start, start + stride * n // cycles, stride)
    ]
    return [order[at:][: n // count] for at in range(0, n, n // count)]


def edges(items, count, stride):
    rings = parts(items, count, stride)
    return [edge for ring in rings for edge in zip(ring, ring[1:] + ring[:1])]


def one2all():
    def peer_sets(own, gpus, counts):
        masks = [m for m in range(1 << gpus) if not m >> own & 1]
        return [
            [gpu for gpu in range(gpus) if mask >> gpu & 1]
            for count in counts
            for mask in masks
            if bin(mask).count("1") == count
        ]

    same(
        build("one2all", "gpus=6"),
        [
            [move("G0", "G0", f"G{peer}", 4) for peer in peers]
            for peers in peer_sets(0, 6, range(1, 7))
        ],
    )
    settings = dict(EXE_INDEX=2, SWEEP_DIR=1, SWEEP_MIN=2, SWEEP_MAX=2, NUM_GPU_SE=3)
    same(
        build("one2all", FOUR, SWEEP_EXE="GD", SWEEP_DST="NG", **settings),
        [
            [move(f"G{peer}", executor, destination, 3) for peer in peers]
            for executor, destination in [("G2", "N"), ("G2", "G2"), ("D2", "G2")]
            for peers in peer_sets(2, 4, [2])
        ],
    )


def pool(executors, memories):
    return [
        move(source, on, destination, 4)
        for on in executors.split()
        for source in memories.split()
        for destination in memories.split()
    ]


def sweep():
    whole = pool("C0 D0 D1 G0 G1", "C0 G0 G1")
    tests = [list(s) for m in (1, 2, 3) for s in itertools.combinations(whole, m)]
    machine = "numa=1,gpus=2"
    same(build("sweep", machine), tests[:100])
    same(build("sweep", machine, SKIP=1030, SWEEP_TEST_LIMIT=1200), tests[1030:1200])

    gpus = dict(SWEEP_SRC="G", SWEEP_EXE="G", SWEEP_DST="G")
    few = pool("G0 G1", "G0 G1")
    same(
        build("sweep", machine, SWEEP_MIN=7, SWEEP_MAX=0, **gpus),
        [list(s) for m in (7, 8) for s in itertools.combinations(few, m)],
    )
    one_hop = [
        [move(f"G{a}", f"{kind}{b}", f"G{c}", 4)]
        for kind, b, a, c in itertools.product("DG", *[range(2)] * 3)
        if (a != b) + (b != c) == 1
    ]
    hops = dict(SWEEP_MAX=1, SWEEP_XGMI_MIN=1, SWEEP_XGMI_MAX=1)
    same(build("sweep", machine, **hops), one_hop)


def rsweep():
    whole = pool("C0 D0 D1 G0 G1", "C0 G0 G1")

    def draw(**variables):
        return build("rsweep", "numa=1,gpus=2", SWEEP_MIN=2, SWEEP_MAX=5, **variables)

    tests = draw(SWEEP_SEED=5)
    assert len(tests) == 100 and {len(test) for test in tests} == {2, 3, 4, 5}
    assert all(test == [each for each in whole if each in test] for test in tests)
    assert len(set(itertools.chain(*tests))) > 0.9 * len(whole)
    same(draw(SWEEP_SEED=5, SKIP=90, SWEEP_TEST_LIMIT=100), tests[90:])
    assert draw(SWEEP_SEED=6) != tests
    entries = itertools.chain(*draw(SWEEP_RAND_BYTES=1))
    sizes = {int(entry[:-1].split()[-1]) for entry in entries}
    assert len(sizes) > 200 and sizes <= set(range(4, SIZE + 1, 4))


def rings():
    ring = edges([*range(4)], 1, 1)
    same(build("rings", FOUR), [[move(f"G{a}", f"G{a}", f"G{b}", 8) for a, b in ring]])
    settings = dict(RING_SIZE=3, STRIDE=4, MEM_TYPE=1, NUM_SUB_EXEC=2, USE_DMA_EXEC=1)
    wanted = []
    for a, b in edges([*range(6)], 2, 4):
        wanted.append(move(f"F{a}", f"D{b}", f"F{b}", 2))
        wanted.append(move(f"F{a}", f"N{b}.{a}", f"F{b}", 3))
    settings.update(USE_REMOTE_READ=1, NUM_QUEUE_PAIRS=3)
    same(build("rings", "gpus=6,nics=6", **settings), [wanted])
    pairs = [(f"R{r}G{a}", f"R{r}G{1 - a}") for r in range(2) for a in range(2)]
    same(
        build("rings", "gpus=2", ranks=2, RING_SIZE=2, NUM_SUB_EXEC=0),
        [[move(a, a, b, 304) for a, b in pairs]],
    )


def rdma(source, destination, memories=("G", "G"), reads=False, pairs=1):
    """Each end is a rank and a NIC."""

    def near(end, letter):
        return f"R{end[0]}{letter}{end[1] if letter in 'GFUM' else end[1] // 2}"

    own, other = (destination, source) if reads else (source, destination)
    executor = f"R{own[0]}I{own[1]}.{other[1]}"
    first, second = map(near, (source, destination), memories)
    return move(first, executor, second, pairs)


def nicrings():
    steps = [((r, n), ((r + 1) % 3, n)) for n in range(4) for r in range(3)]
    same(build("nicrings", NICS, ranks=3), [[rdma(*step) for step in steps]])
    settings = dict(USE_CPU_MEM=1, MEM_TYPE=1, USE_RDMA_READ=1, NUM_QUEUE_PAIRS=2)
    same(
        build("nicrings", NICS, ranks=3, **settings),
        [[rdma(*step, "BB", reads=True, pairs=2) for step in steps]],
    )
    # Two GPUs share each NIC.
    shared = [move(f"G{g}", f"I{g // 2}.{g // 2}", f"G{g}", 1) for g in range(8)]
    same(build("nicrings", "mi250x"), [shared])


def nica2a():
    ends = list(itertools.product(range(4), range(4)))
    same(
        build("nica2a", NICS, ranks=4),
        [[rdma(a, b) for a, b in itertools.permutations(ends, 2)]],
    )
    groups = [g for plane in parts(ends, 2, 4) for g in parts(plane, 4, 3)]
    cuts = dict(NUM_PLANES=2, PLANE_STRIDE=4, NUM_GROUPS=4, GROUP_STRIDE=3)
    cuts.update(A2A_LOCAL=1, USE_CPU_MEM=1, USE_RDMA_READ=1)
    same(
        build("nica2a", NICS, ranks=4, **cuts),
        [[rdma(a, b, "CC", reads=True) for g in groups for a in g for b in g]],
    )
    # NICs 1 and 3 are no GPU's nearest, and take the one on their NUMA node.
    pairs = itertools.permutations(range(4), 2)
    same(
        build("nica2a", "numa=2,gpus=2,nics=4"),
        [[move(f"G{a // 2}", f"I{a}.{b}", f"G{b // 2}", 1) for a, b in pairs]],
    )


def nicp2p():
    def check(ranks, count, memories, reads=False, **variables):
        ends = list(itertools.product(range(ranks), range(4)))
        left = {rdma(a, b, memories, reads): (a, b) for a in ends for b in ends}
        tests = build("nicp2p", NICS, ranks=ranks, **variables)
        assert len(tests) == count, len(tests)
        for test in tests:
            pairs = [left.pop(entry) for entry in test]
            assert all(len(set(side)) == len(pairs) for side in zip(*pairs))
            busy = [r for both in {(a[0], b[0]) for a, b in pairs} for r in set(both)]
            assert len(busy) == len(set(busy)), "a rank has two partners"
            assert len({(b[1] - a[1]) % 4 for a, b in pairs}) == 1
        assert not left, left

    # Rounds of ranks there and back and one within each, by 4 rotations of NICs.
    check(4, (2 * 3 + 1) * 4, "UU")
    check(3, (2 * 3 + 1) * 4 * 2, "DU", USE_CPU_SRC_MEM=1, NIC_PARALLEL_LEVEL=2)
    check(3, 9 * 4, "UG", True, PARALLEL_NODE=0, USE_REMOTE_READ=1, DST_MEM_TYPE=0)


def gfxsweep():
    counts = [4, 8, 16, 32, 64]
    same(
        build("gfxsweep", FOUR), [[move("G0", "G0", "G0", n)] for n in counts] * (4 * 5)
    )
    lists = dict(BLOCKSIZES=64, UNROLLS="1,2", NUM_SUB_EXECS="3,1", KERNELS="-1,0")
    two = dict(GFX_TRANSFER="(G0->G0->G[1,2]) (G1G2 G3 N)", NUM_TRANSFERS=2)
    routes = [("G0", "G0", "G1"), ("G0", "G0", "G2"), ("G1G2", "G3", "N")]
    same(
        build("gfxsweep", FOUR, **lists, **two),
        [[move(*route, n) for route in routes] for n in (3, 1)] * 4,
    )


def bmasweep():
    ways = [("D0", 1), ("B0", 1), ("B0", 2), ("B0", 4), ("B0", 8)]
    same(
        build("bmasweep", FOUR, size=None),
        [[move("G0", on, "G1G2G3", n, 2**p)] for p in range(12, 31) for on, n in ways],
    )
    settings = dict(EXE_INDEX=1, LOCAL_COPY=1, GPU_MEM_TYPE=2, NUM_GPU_DEVICES=2)
    same(
        build("bmasweep", FOUR, NUM_SUB_EXECS=3, GFX_SUB_EXECS="5", **settings),
        [[move("U1", on, "U0U1", n)] for on, n in [("D1", 1), ("B1", 3), ("G1", 5)]],
    )


def hbm():
    each = 2 * 3 * 2 * 2
    reads = [[move(f"G{gpu}", f"G{gpu}", "N", 304, 2**30)] for gpu in range(4)]
    same(build("hbm", FOUR, size=None), [r for r in reads for _ in range(each)])
    settings = dict(GPU_INDICES=3, NUM_SUB_EXECS="1,2", MEM_TYPE=1, TEMPORAL_MASK=2)
    settings.update(BLOCKSIZES=128, UNROLLS=1, ELEM_BYTES=4)
    same(
        build("hbm", FOUR, ranks=2, **settings),
        [[move(f"R{r}F3", f"R{r}G3", "N", n) for r in (0, 1)] for n in (1, 2)],
    )


def latency():
    def lap(i, j):
        return f"(N G{i} G{j})+1000(N G{j} G{i})"

    gpus = range(4)
    rows = [[lap(i, j) for j in gpus if i != j] for i in gpus]
    same(build("p2p_latency", FOUR), [[lap(i, j)] for i in gpus for j in gpus])
    same(build("one2all_latency", FOUR), rows)
    same(build("a2a_latency", FOUR), [sum(rows, [])])
    same(build("ring_latency", FOUR), [[lap(i, (i + 1) % 4) for i in gpus]])
    same(
        build("ring_latency", "gpus=6", RING_SIZE=3, STRIDE=2),
        [[lap(*edge) for edge in edges([*range(6)], 2, 2)]],
    )
    settings = dict(NUM_LAPS=5, GPU_MEM_TYPE=2, USE_REMOTE_READ=1, NUM_GPU_DEVICES=2)
    swapped = [
        f"(N R{r}G{i} R{r}U{i})+5(N R{r}G{j} R{r}U{j})"
        for r, i, j in itertools.product(range(2), repeat=3)
    ]
    same(build("a2a_latency", FOUR, ranks=2, A2A_LOCAL=1, **settings), [swapped])


if __name__ == "__main__":
    globals()[sys.argv[1]]()
