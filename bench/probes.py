"""Ways to measure one number once, from our programs or from a peer."""

import json
import os
import re
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

ITERATIONS = 10


class Failure(Exception):
    """A program that the benchmark needs is missing, or did not succeed."""


def run(*command: object, environment: dict[str, str] | None = None) -> str:
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words, capture_output=True, text=True, timeout=300, env=environment
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(f"cannot run {words[0]}: {error}") from error
    if done.returncode != 0:
        said = done.stderr + done.stdout
        raise Failure(f"{' '.join(words)} ended with {done.returncode}:\n{said}")
    return done.stdout


@dataclass
class Workshop:
    """The built programs, and what one run of the benchmark prepares only once."""

    programs: Path
    scratch: Path
    sources: dict[str, Path] = field(default_factory=dict)
    best_kernels: dict["Probe", str] = field(default_factory=dict)

    def source(self, text: str) -> Path:
        if text not in self.sources:
            self.sources[text] = self.scratch / f"{len(self.sources)}.tb"
            self.sources[text].write_text(text + "\n")
        return self.sources[text]

    def plan(self, text: str) -> Path:
        plan = self.source(text).with_suffix(".bin")
        if not plan.exists():
            run(self.programs / "tbc", self.source(text), "-o", plan)
        return plan

    def result(self, text: str, iterations: int) -> Any:
        """The results of the only test in `text`, which passed its checked run."""
        flags = ["--format=json", f"--iterations={iterations}", "--warmups=1"]
        output = run(self.programs / "tbrun", self.plan(text), *flags)
        (test,) = json.loads(output)["tests"]
        return test


class Probe(Protocol):
    """Equal probes are measured once a round, however many cases use them."""

    def measure(self, shop: Workshop) -> float:
        """Takes one sample."""


@dataclass(frozen=True)
class Rate:
    """GB/s of a test with one transfer or statement, as tbrun reports it."""

    text: str

    def measure(self, shop: Workshop) -> float:
        return float(shop.result(self.text, ITERATIONS)["aggregate_gbps"])


@dataclass(frozen=True)
class Latency:
    """Microseconds from the start of a test until the runner knows it is done."""

    text: str

    def measure(self, shop: Workshop) -> float:
        return float(shop.result(self.text, 20_000)["seconds"]["median"] * 1e6)


@dataclass(frozen=True)
class PeakMemory:
    """MiB that tbrun has resident at most."""

    text: str

    def measure(self, shop: Workshop) -> float:
        report = shop.scratch / "peak"
        command = [shop.programs / "tbrun", shop.plan(self.text), "--iterations=1"]
        run("time", "--format=%M", f"--output={report}", *command)
        return int(report.read_text()) / 1024


@dataclass(frozen=True)
class CheckTime:
    """Milliseconds that `tbc --check` takes."""

    text: str

    def measure(self, shop: Workshop) -> float:
        source = shop.source(self.text)
        start = time.perf_counter()
        run(shop.programs / "tbc", "--check", source)
        return (time.perf_counter() - start) * 1e3


@dataclass(frozen=True)
class StartTime:
    """Milliseconds for a process that runs a small transfer line once.

    tbbench compiles it, through a warm cache; tbrun is given the plan.
    """

    line: str
    compiles: bool

    def measure(self, shop: Workshop) -> float:
        flags = ["--iterations=1", "--warmups=0"]
        command = [shop.programs / "tbrun", shop.plan(self.line), *flags]
        if self.compiles:
            command = [shop.programs / "tbbench", "cmdline", "4K", self.line]
        environment = os.environ | {"NUM_ITERATIONS": "1", "NUM_WARMUPS": "0"}
        times = []
        for _ in range(1 + ITERATIONS):
            start = time.perf_counter()
            run(*command, environment=environment)
            times.append(time.perf_counter() - start)
        return statistics.median(times[1:]) * 1e3


def result_beside_rival(shop: Workshop, text: str) -> Any:
    """Runs a test on two cores, while a busy process is pinned to the second."""
    plan = shop.plan(text)
    cores = sorted(os.sched_getaffinity(0))[:2]
    if len(cores) < 2:
        raise Failure("balancing needs two cores")
    flags = ["--format=json", f"--iterations={ITERATIONS}"]
    command = ["taskset", "-c", "{},{}".format(*cores), shop.programs / "tbrun"]
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as rival:
        try:
            os.sched_setaffinity(rival.pid, cores[1:])
            (test,) = json.loads(run(*command, plan, *flags))["tests"]
        finally:
            rival.kill()
    return test


@dataclass(frozen=True)
class BalancingGain:
    """Percent by which the balanced test is faster than that with equal shares."""

    equal: str
    balanced: str

    def measure(self, shop: Workshop) -> float:
        equal, balanced = (
            float(result_beside_rival(shop, text)["aggregate_gbps"])
            for text in (self.equal, self.balanced)
        )
        return (balanced / equal - 1) * 100


@dataclass(frozen=True)
class PossibleGain:
    """Percent by which the best split of a statement would beat its equal one."""

    equal: str

    def measure(self, shop: Workshop) -> float:
        (statement,) = result_beside_rival(shop, self.equal)["transfers"]
        speeds = [float(share["gbps"]) for share in statement["shares"]]
        return (sum(speeds) / (len(speeds) * min(speeds)) - 1) * 100


@dataclass(frozen=True)
class Constant:
    value: float

    def measure(self, shop: Workshop) -> float:
        return self.value


@dataclass(frozen=True)
class PlainLoop:
    """GB/s of memset, of memcpy to each destination, or of a scalar sum."""

    sources: int
    destinations: int
    size: int
    threads: int

    def measure(self, shop: Workshop) -> float:
        shape = [self.sources, self.destinations, self.size, self.threads]
        seconds = float(run(shop.programs / "tb-peers", "loop", *shape, 3))
        return self.size / seconds / 1e9


def copies_to_time(size: int) -> int:
    """Enough for a small copy to outlast the processor's waking up."""
    return max(ITERATIONS, (2 << 30) // size)


@dataclass(frozen=True)
class Copy:
    """GB/s of one thread's copy, by the median of its executor's times."""

    size: int

    def measure(self, shop: Workshop) -> float:
        line = f"-1 (C0 C0 C0 1 {self.size})"
        (copy,) = shop.result(line, copies_to_time(self.size))["transfers"]
        return float(self.size / copy["seconds"]["median"] / 1e9)


@dataclass(frozen=True)
class Memcpy:
    """Likewise for the C library's."""

    size: int

    def measure(self, shop: Workshop) -> float:
        count = copies_to_time(self.size)
        seconds = float(run(shop.programs / "tb-peers", "memcpy", self.size, count))
        return self.size / seconds / 1e9


@dataclass(frozen=True)
class Spawn:
    """Microseconds to create and join threads that do nothing."""

    threads: int

    def measure(self, shop: Workshop) -> float:
        return float(run(shop.programs / "tb-peers", "spawn", self.threads, 2000)) * 1e6


@dataclass(frozen=True)
class Frequency:
    """How many times a second the only test in `text` can run, times `scale`."""

    text: str
    scale: float

    def measure(self, shop: Workshop) -> float:
        seconds = shop.result(self.text, ITERATIONS)["seconds"]["median"]
        return float(self.scale / seconds)


@dataclass(frozen=True)
class OpenBlas:
    """Likewise for a routine of OpenBLAS on one thread, with its own choice of core."""

    routine: str
    side: int
    scale: float

    def measure(self, shop: Workshop) -> float:
        forced = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
        environment = {k: v for k, v in os.environ.items() if k not in forced}
        script = Path(__file__).with_name("openblas.py")
        command = [sys.executable, script, self.routine, self.side, ITERATIONS]
        output = run(*command, environment=environment)
        seconds, shop.best_kernels[self] = output.split()
        return self.scale / float(seconds)


@dataclass(frozen=True)
class Likwid:
    """GB/s of the fastest of some likwid-bench kernels, counting one buffer.

    The first sample tries them all; later ones repeat the winner. `{isa}` in a
    name stands for each of AVX and AVX-512 that this CPU has.
    """

    kernels: tuple[str, ...]
    buffers: int
    size: int
    threads: int

    def measure(self, shop: Workshop) -> float:
        if self in shop.best_kernels:
            return self.rate(shop.best_kernels[self])
        rate, shop.best_kernels[self] = max(
            (self.rate(kernel), kernel) for kernel in self.candidates()
        )
        return rate

    def candidates(self) -> list[str]:
        flags = Path("/proc/cpuinfo").read_text().split()
        sets = [isa for isa in ("avx", "avx512f") if isa in flags]
        listed = re.findall(r"^(\w+) - ", run("likwid-bench", "-a"), re.MULTILINE)
        wanted = {
            kernel.format(isa=isa.removesuffix("f"))
            for kernel in self.kernels
            for isa in sets or [""]
        }
        found = sorted(wanted.intersection(listed))
        if not found:
            raise Failure(f"likwid-bench has none of {', '.join(self.kernels)}")
        return found

    def rate(self, kernel: str) -> float:
        work = f"M0:{self.buffers * self.size}B:{self.threads}"
        # Its buffers get huge pages, as tbrun's do.
        environment = os.environ | {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}
        flags = ["-t", kernel, "-w", work, "-i", ITERATIONS]
        output = run("likwid-bench", *flags, environment=environment)
        found = re.search(r"^MByte/s:\s+([\d.]+)", output, re.MULTILINE)
        if not found:
            raise Failure(f"likwid-bench gave no rate for {kernel}:\n{output}")
        return float(found[1]) / 1e3 / self.buffers
