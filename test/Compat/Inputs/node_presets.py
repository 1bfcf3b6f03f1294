"""node_presets.py PRESET MACHINE [NAME=VALUE...]: checks the transfers of a preset.

Each function states the tests that TransferBench builds for its preset, from
its description and without a look at our script. A test is a list of
(sources, executor, destinations, sub-executors[, bytes]).
"""

import difflib
import itertools
import subprocess
import sys
from types import SimpleNamespace

SIZE = 1 << 20
GPU_TYPES, CPU_TYPES = "GFUM", "CBDKH"
MI250X_LINKS = "01 23 45 67 06 24 02 13 15 37 46 57".split()
MACHINES = {
    "mi300x": dict(numa=2, cus=304, near=[0, 0, 0, 0, 1, 1, 1, 1]),
    "mi250x": dict(numa=4, cus=110, near=[3, 3, 1, 1, 0, 0, 2, 2]),
    "h100": dict(numa=2, cus=132, near=[0, 0, 0, 0, 1, 1, 1, 1]),
}
preset, model, *definitions = sys.argv[1:]
given = dict(text.split("=") for text in definitions)
machine = SimpleNamespace(**MACHINES[model])
is_nvidia = model == "h100"


def var(name, default):
    if isinstance(default, list) and name in given:
        return [int(item) for item in given[name].split(",")]
    return type(default)(given.get(name, default))


gpus = range(var("NUM_GPU_DEVICES", 8))
nodes = range(var("NUM_CPU_DEVICES", machine.numa))
host = CPU_TYPES[var("CPU_MEM_TYPE", 0)]
device = GPU_TYPES[var("GPU_MEM_TYPE", 0)]
shared = GPU_TYPES[var("MEM_TYPE", 0 if is_nvidia else 2)]
pulls = var("USE_REMOTE_READ", 0)
sweep = range(var("SWEEP_MIN", 1), var("SWEEP_MAX", 32) + 1)


def is_direct(i, j):
    return model != "mi250x" or f"{min(i, j)}{max(i, j)}" in MI250X_LINKS


def p2p():
    dma = var("USE_GPU_DMA", 0)
    blocks = var("NUM_GPU_SE", 1 if dma else machine.cus)
    ends = [(f"{host}{n}", f"C{n}", var("NUM_CPU_SE", 4)) for n in nodes]
    ends += [(f"{device}{g}", f"{'GD'[dma]}{g}", blocks) for g in gpus]

    def copy(src, dst):
        _, executor, count = dst if pulls else src
        touches_gpu = device in (src[0][0], dst[0][0])
        if not (is_nvidia and executor[0] == "C" and touches_gpu):
            return src[0], executor, dst[0], count

    pairs = list(itertools.product(ends, ends))
    one_way = [[copy(a, b)] for a, b in pairs]
    two_way = [[copy(a, b), copy(b, a)] for a, b in pairs if a != b]
    return filter(all, [one_way + two_way, one_way, two_way][var("P2P_MODE", 0)])


def peers(i):
    def counts(j):
        if i == j:
            return var("A2A_LOCAL", 0)
        return is_direct(i, j) or not var("A2A_DIRECT", 1)

    return list(filter(counts, gpus))


def all_to_all(executor, blocks):
    mode = var("A2A_MODE", "0")
    mode = {"0": "1:1", "1": "1:0", "2": "0:1"}.get(mode, mode)
    reads, writes = map(int, mode.split(":"))
    for i in gpus:
        for j in peers(i):
            own = f"{shared}{i}"
            written = f"{shared}{j}" + own * (writes - 1) if writes else ""
            yield own * reads, f"{executor}{j if pulls else i}", written, blocks


def through_nics(i, j, default):
    pairs = var("NUM_QUEUE_PAIRS", default)
    return f"{shared}{i}", f"N{i}.{j}", f"{shared}{j}", pairs


def a2a():
    test = list(all_to_all("GD"[var("USE_DMA_EXEC", 0)], var("NUM_SUB_EXEC", 8)))
    if var("NUM_QUEUE_PAIRS", 0):
        test += [through_nics(i, (i + 1) % len(gpus), 0) for i in gpus]
    return [test]


def a2asweep():
    def spray(i, blocks):
        sources = "".join(f"{shared}{j if pulls else i}" for j in peers(i))
        targets = "".join(f"{shared}{j}" for j in peers(i))
        return sources, f"G{i}", targets, blocks * len(peers(i))

    for _, _, blocks in itertools.product(
        var("BLOCKSIZES", [256, 512, 768, 1024]),
        var("UNROLLS", [1, 2, 3, 4, 6, 8]),
        var("NUM_SUB_EXECS", [4, 8, 12, 16, 24, 32]),
    ):
        if var("USE_SPRAY", 0):
            yield [spray(i, blocks) for i in gpus]
        else:
            yield list(all_to_all("G", blocks))


def a2a_n():
    return [[through_nics(i, j, 1) for i in gpus for j in gpus]]


def scaling():
    me = var("LOCAL_IDX", 0)
    targets = [f"{host}{n}" for n in nodes] + [f"{device}{g}" for g in gpus]
    return [[(f"{device}{me}", f"G{me}", to, n)] for n in sweep for to in targets]


def schmoo():
    kind, me = "F" if var("USE_FINE_GRAIN", 0) else device, var("LOCAL_IDX", 0)
    near, far = f"{kind}{me}", f"{kind}{var('REMOTE_IDX', 1)}"
    six = [(near, ""), ("", near), (near, near), (far, ""), ("", far), (near, far)]
    return [[(src, f"G{me}", dst, n)] for n in sweep for src, dst in six]


def healthcheck():
    cus, big = machine.cus, 256 << 20
    for reads, writes in [(1, 0), (0, 1), (1, 1), (2, 1)]:
        names = [f"G{g}" for g in gpus]
        yield [(g * reads, g, g * writes, cus, cus << 24) for g in names]
    up = [(f"C{machine.near[g]}", f"D{g}", f"G{g}", 1, big) for g in gpus]
    down = [(f"G{g}", f"D{g}", f"C{machine.near[g]}", 1, big) for g in gpus]
    yield from ([copy] for copy in up + down)
    yield from zip(down, up)
    kind = "G" if is_nvidia else "F"
    pairs = [(i, j) for i in gpus for j in peers(i)]
    yield [(f"{kind}{i}", f"G{i}", f"{kind}{j}", 8, big) for i, j in pairs]


def smoke_routes(kind, g):
    own, node = f"{device}{g}", f"{host}{machine.near[g]}"
    everyone = [f"{device}{j}" for j in gpus]
    scatter = [(own, other) for other in everyone]
    return [
        [(node, own)],
        [(own, node)],
        [(own, everyone[(g + 1) % 8])],
        [(everyone[g - 1], own)],
        scatter,
        [(other, own) for other in everyone],
        scatter,
    ][kind]


def smoketest():
    columns = [(1, "DB"[var("USE_BDMA", 0)], 1)]
    columns += [(8, "G", n) for n in var("GFX_SE_LIST", [1, machine.cus])]
    for kind, (first, executor, blocks), size in itertools.product(
        range(7), columns, var("SIZE_LIST", [1 << 10, 16 << 20, 256 << 20])
    ):
        each = max(blocks // 8, 1) if kind >= 4 else blocks
        fits = each * 256 <= size <= each * var("SE_MAX_BYTES", 128 << 20)
        if first + kind not in var("TEST_LIST", list(range(1, 15))):
            continue
        if executor == "G" and not fits:
            continue
        tests = [
            [(a, f"{executor}{g}", b, each, size) for a, b in smoke_routes(kind, g)]
            for g in gpus
        ]
        together = kind == 6 or (kind < 4 and var("RUN_PARALLEL", 1))
        yield from [sum(tests, [])] if together else tests


def entry(sources, executor, destinations, count, size=SIZE):
    return f"({sources or 'N'} {executor} {destinations or 'N'} {count} {size})"


expected = [
    " ".join([f"-{len(test)}", *(entry(*transfer) for transfer in test)])
    for test in globals()[preset]()
]
command = ["tbc", f"--preset={preset}", f"--machine={model}", "--emit=transfers"]
command += [f"-D{text}" for text in definitions]
if preset not in ("healthcheck", "smoketest"):
    command.append(f"--size={SIZE}")
built = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True)
lines = built.stdout.splitlines()
if lines != expected:
    sys.exit("\n".join(difflib.unified_diff(expected, lines, "expected", "built", n=0)))
