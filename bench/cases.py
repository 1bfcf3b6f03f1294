"""What the benchmark compares. A new case is one more `yield` in this file."""

from collections.abc import Iterator
from dataclasses import dataclass

import cluster
import collectives
import editing
import layouts
import prediction
import probes
from probes import Probe

MIB = 1 << 20
THREADS = (1, 2)
SHAPES = ((1, 1), (1, 0), (0, 1), (2, 1), (4, 1), (1, 4))


@dataclass(frozen=True)
class Target:
    """A bound on our figure divided by the peer's."""

    bound: float
    is_ceiling: bool = False

    def is_met(self, ratio: float) -> bool:
        return ratio <= self.bound if self.is_ceiling else ratio >= self.bound

    def __str__(self) -> str:
        return f"{'at most' if self.is_ceiling else 'at least'} {self.bound:g}"


@dataclass(frozen=True)
class Comparison:
    name: str
    unit: str
    ours: Probe
    peer: Probe
    peer_name: str
    target: Target | None = None


@dataclass(frozen=True)
class GeometricMean:
    """Comparisons whose ratios have one target together."""

    name: str
    parts: tuple[Comparison, ...]
    target: Target


Case = Comparison | GeometricMean


def transfer(sources: int, destinations: int, size: int, threads: int) -> str:
    reads, writes = "C0" * sources or "N", "C0" * destinations or "N"
    return f"-1 ({reads} C0 {writes} {threads} {size})"


def statement(formula: str, element: str, size: int, threads: int) -> str:
    array = f'{element}[{size} / sizeof({element})] in "C0"'
    return f"""test "statement" {{
        array x: {array} = 3
        array y: {array} = 5
        array z: {array}
        z = {formula} on "C0" with subexecs = {threads}
    }}"""


def against_likwid(size: int, threads: int) -> Iterator[Case]:
    def compare(name: str, text: str, buffers: int, *kernels: str) -> Comparison:
        peer = probes.Likwid(kernels, buffers, size, threads)
        return Comparison(
            f"likwid/{name}/{threads}",
            "GB/s",
            probes.Rate(text),
            peer,
            "likwid-bench",
            Target(0.95 if name == "saxpy" else 1),
        )

    read = transfer(1, 0, size, threads)
    yield compare("read", read, 1, "load", "load_{isa}", "load_mem", "sum_sp_{isa}")
    write = transfer(0, 1, size, threads)
    stores = ("store", "store_{isa}", "store_mem_sse", "store_mem_{isa}")
    yield compare("write", write, 1, *stores)
    copy = transfer(1, 1, size, threads)
    copies = ("copy", "copy_{isa}", "copy_mem_sse", "copy_mem_{isa}")
    yield compare("copy", copy, 2, *copies)
    saxpy = statement("2 * x + y", "f32", size, threads)
    streams = ("stream", "stream_{isa}", "stream_mem_{isa}", "stream_sp_mem_{isa}_fma")
    yield compare("saxpy", saxpy, 3, *streams)


def against_memcpy(largest: int) -> Iterator[Case]:
    size = 64 << 10
    while size <= largest:
        name = f"{size // MIB}M" if size >= MIB else f"{size >> 10}K"
        ours, peer = probes.Copy(size), probes.Memcpy(size)
        yield Comparison(f"memcpy/{name}", "GB/s", ours, peer, "memcpy", Target(1))
        size *= 2


def against_plain_loops(size: int, threads: int) -> Iterator[Case]:
    shapes = tuple(
        Comparison(
            f"plain/{sources}to{destinations}/{threads}",
            "GB/s",
            probes.Rate(transfer(sources, destinations, size, threads)),
            probes.PlainLoop(sources, destinations, size, threads),
            "plain loop",
        )
        for sources, destinations in SHAPES
    )
    yield GeometricMean(f"plain/mean/{threads}", shapes, Target(2))


def statements(size: int, threads: int) -> Iterator[Case]:
    def sum_of(element: str) -> Probe:
        return probes.Rate(statement("x + y", element, size, threads))

    line = probes.Rate(transfer(2, 1, size, threads))
    name = f"sum/f32/{threads}"
    yield Comparison(name, "GB/s", sum_of("f32"), line, "transfer line", Target(0.97))
    for half in ("f16", "bf16"):
        name = f"sum/{half}/{threads}"
        yield Comparison(name, "GB/s", sum_of(half), sum_of("f32"), "f32", Target(0.8))


def against_openblas() -> Iterator[Case]:
    def indexed(side: int, formula: str) -> str:
        matrix = f'f32[{side}, {side}] in "C0"'
        second = f"array b: {matrix} = pattern" if "b[" in formula else ""
        return f"""test "indexed" {{
            array a: {matrix} = pattern
            {second}
            array y: {matrix}
            forall i, j: y[i, j] = {formula} on "C0" with subexecs = 1
        }}"""

    product = "sum(k: a[i, k] * b[k, j])"
    for name, side, formula, routine, work, unit, bound in (
        ("transpose", 4096, "a[j, i]", "somatcopy", 4 * 4096**2, "GB/s", 1.5),
        ("product", 1024, product, "sgemm", 2 * 1024**3, "GFLOP/s", 0.6),
    ):
        yield Comparison(
            f"indexed/{name}/1",
            unit,
            probes.Frequency(indexed(side, formula), work / 1e9),
            probes.OpenBlas(routine, side, work / 1e9),
            f"OpenBLAS `{routine}`, core",
            Target(bound),
        )


def overheads(size: int) -> Iterator[Case]:
    yield Comparison(
        "latency",
        "µs",
        probes.Latency(transfer(1, 1, 4096, 2)),
        probes.Spawn(2),
        "create and join",
        Target(0.05, is_ceiling=True),
    )
    yield Comparison(
        "memory",
        "MiB",
        probes.PeakMemory(transfer(2, 1, size, 2)),
        probes.Constant(3 * size / MIB + 64),
        "buffers + 64 MiB",
        Target(1, is_ceiling=True),
    )
    yield Comparison(
        "tbbench",
        "ms",
        probes.StartTime(transfer(1, 1, 4096, 1), compiles=True),
        probes.StartTime(transfer(1, 1, 4096, 1), compiles=False),
        "tbrun",
        Target(2, is_ceiling=True),
    )


def balancing() -> Iterator[Case]:
    def shared(balance: str) -> str:
        # Bound by arithmetic, so that neither share slows the other.
        roots = "sqrt(" * 12 + "x" + ")" * 12
        return f"""test "shared" with warmups = 4 {{
            array x: f64[4M] in "C0" = pattern
            array y: f64[4M] in "C0"
            y = {roots} on "C0 C0" with balance = {balance}, grain = 4K
        }}"""

    yield Comparison(
        "balance",
        "%",
        probes.BalancingGain(shared("false"), shared("true")),
        probes.PossibleGain(shared("false")),
        "what the two speeds allow",
        Target(0.8),
    )


def check_scaling() -> Iterator[Case]:
    def chain(count: int, body: str) -> str:
        return f"""test "chain" {{
            array a: f32[{count + 1}, 64] in "C0"
            a[0] = 1 on "C0"
            {body}
        }}"""

    def written(count: int) -> str:
        lines = (f'a[{i + 1}] = 2 * a[{i}] on "C0"' for i in range(count))
        return chain(count, "\n".join(lines))

    def looped(count: int) -> str:
        return chain(count, f'for i in 0..<{count} {{ a[i + 1] = 2 * a[i] on "C0" }}')

    for program, count in ((written, 2000), (looped, 10_000)):
        yield Comparison(
            f"check/{program.__name__}",
            "ms",
            probes.CheckTime(program(10 * count)),
            probes.CheckTime(program(count)),
            f"{count:,} statements, a tenth",
            Target(12, is_ceiling=True),
        )


def against_clang() -> Iterator[Case]:
    tools: dict[str, Probe] = {
        "check/tutorial": editing.TutorialCheck(),
        "check/edit": editing.TutorialEdit(),
    }
    for name, ours in tools.items():
        peer, target = editing.EmptyClang(), Target(1, is_ceiling=True)
        yield Comparison(name, "ms", ours, peer, "clang on an empty file", target)


def between_ranks(size: int) -> Iterator[Case]:
    for provider in ("shm", "tcp"):
        ours = cluster.NicRate(provider, size)
        bare = cluster.PeerRate(provider, provider, size)
        name = f"nic/{provider}"
        yield Comparison(f"{name}/bare", "GB/s", ours, bare, "libfabric", Target(0.95))
        mpi = cluster.PeerRate("mpi", provider, size)
        yield Comparison(f"{name}/mpi", "GB/s", ours, mpi, "MPI", Target(1))
    for name, unit, bound in (("memory", "MiB", 1.1), ("time", "s", 1.5)):
        many, few = (cluster.RankCost(unit, ranks, size // 2) for ranks in (8, 2))
        target = Target(bound, is_ceiling=True)
        yield Comparison(f"ranks/{name}", unit, many, few, "2 ranks, not 8", target)


def allreduce(size: int) -> Iterator[Case]:
    peer = cluster.PeerRate("allreduce", "shm", size)
    for name, ranks, bound in (("tiles", 1, 4), ("ranks", 2, 1.5)):
        ours = collectives.Allreduce(ranks, size)
        yield Comparison(
            f"allreduce/{name}", "GB/s", ours, peer, "MPI_Allreduce", Target(bound)
        )


def ring_proof() -> Iterator[Case]:
    seconds = collectives.RingProof("s", 1024)
    for name, unit, ours, cap in (
        ("time", "s", seconds, 60),
        ("memory", "MiB", collectives.RingProof("MiB", 1024), 4096),
    ):
        target = Target(1, is_ceiling=True)
        peer = probes.Constant(cap)
        yield Comparison(f"proof/{name}", unit, ours, peer, "the cap", target)
    yield Comparison(
        "proof/growth",
        "s",
        seconds,
        collectives.RingProof("s", 256),
        "256 tiles, a sixteenth of the messages",
        Target(24, is_ceiling=True),
    )


def layout_cases(size: int) -> Iterator[Case]:
    yield Comparison(
        "layout/hop",
        "GB/s",
        probes.Rate(layouts.one_hop(size)),
        probes.Rate(transfer(1, 1, size, 1)),
        "transfer line",
        Target(0.95),
    )
    yield Comparison(
        "layout/kernels",
        "kernels",
        layouts.Kernels(layouts.example("tutorial", K=400)),
        layouts.Kernels(layouts.example("tutorial", K=4)),
        "4 tiles, not 400",
        Target(1, is_ceiling=True),
    )
    yield Comparison(
        "layout/check",
        "ms",
        probes.CheckTime(layouts.example("tutorial", K=20_000, M=1)),
        probes.CheckTime(layouts.example("tutorial", K=2000, M=1)),
        "2,000 tiles, a tenth",
        Target(12, is_ceiling=True),
    )
    yield Comparison(
        "layout/crowded",
        "ms",
        layouts.RunTime(layouts.relay_race(tiles=64, legs=128, size=MIB)),
        layouts.RunTime(layouts.relay_race(tiles=2, legs=128, size=MIB)),
        "2 tiles, not 64",
    )


def predictions() -> Iterator[Case]:
    for name, text, gpus in (
        ("ring", prediction.RING, 1024),
        ("all-to-all", prediction.ALL_TO_ALL, 256),
        ("all-reduce", prediction.allreduce(256), 256),
    ):
        yield Comparison(
            f"predict/{name}",
            "ms",
            prediction.CompilerTime("--emit=prediction", text, gpus),
            prediction.CompilerTime("--check", text, gpus),
            "checking it",
            Target(2, is_ceiling=True),
        )


def all_cases(size: int) -> Iterator[Case]:
    for threads in THREADS:
        yield from against_likwid(size, threads)
        yield from against_plain_loops(size, threads)
        yield from statements(size, threads)
    yield from against_memcpy(4 * size)
    yield from against_openblas()
    yield from overheads(size)
    yield from between_ranks(size // 4)
    yield from balancing()
    yield from check_scaling()
    yield from against_clang()
    yield from layout_cases(size)
    yield from allreduce(min(size, 64 * MIB))
    yield from ring_proof()
    yield from predictions()
