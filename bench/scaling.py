#!/usr/bin/env python3
"""Measures how tbc scales with its input, and how soon it ends a runaway.

Times are CPU seconds, which other work on the machine disturbs least. The status
is 1 if a target is missed.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from math import isqrt
from pathlib import Path

from layouts import example

MACHINE = "--machine=numa=2,gpus=256"
MOST_GROWTH = 12
RUNAWAY_SECONDS = 10
CONFIGURATION_MIB = 300
# A run that wants 2 GiB of address space fails. One that does not end is killed.
CAPPED = ["prlimit", f"--as={2 << 30}", f"--cpu={3 * RUNAWAY_SECONDS}"]

ARRAYS = 'array a: f32[1G] in "C0" = 1; array b: f32[4] in "C0" = 1'
COPY = 'test "copy" { transfer "C0 -> C0 -> C1" }'
TWICE = "fn twice(x, n) { return n == 0 ? x : twice(x + x, n - 1) }"


def in_test(body: str) -> str:
    return f'test "t" {{\n{ARRAYS}\n{body}\n}}'


def on_row(tiles: int, kernel: str, routes: str = "") -> str:
    return f"""kernel k() {{ in rx; out tx; array v: f32[4] = pattern; {kernel} }}
    region r = rect(0, 0, {tiles}, 1) {{ code k(); {routes} }}
    test "t" {{ run r on grid({tiles}, 1, "C0") }}"""


def copy_line(i: int) -> str:
    return f"1 4 (G{i % 8}->G{i % 8}->G{(i + 1) % 8})"


@dataclass(frozen=True)
class Input:
    """`text` makes an input of any size. It is tried at `size` and at a tenth."""

    size: int
    text: Callable[[int], str]
    suffix: str = ".tb"


def repeated(size: int, item: Callable[[int], str], around: str = "%s") -> Input:
    """A script with a line for each item."""
    return Input(size, lambda n: around % "\n".join(map(item, range(n))))


def chained(size: int, item: str, between: str, around: str) -> Input:
    """One statement. `item` has a place for its number."""
    return Input(size, lambda n: around % between.join(map(item.format, range(n))))


def long_line(entry: str) -> Input:
    def text(n: int) -> str:
        return f"-{n} " + "".join(entry.format(i % 256) for i in range(n))

    return Input(100_000, text, ".cfg")


def looped(size: int, body: str) -> Input:
    return Input(size, lambda n: in_test(f"for i in 0..<{n} {{ {body} }}"))


THEN_COPY = "%s\n" + COPY
IN_TEST = in_test("%s")
SHIFT = "paint tx -> rx to (@x + 1, 0) wrap"
LINKED = in_test('array c: u8[%d] in "C0"; link c[i] = i & 255; null = c')

INPUTS = {
    "configuration": replace(repeated(100_000, copy_line), suffix=".cfg"),
    "lines-in-script": repeated(100_000, copy_line),
    "warnings": repeated(50_000, lambda i: copy_line(i) + " x"),
    "long-line": long_line("(G{0} G{0} N 1 4K)"),
    "long-line-warnings": long_line("(G{0} G{0} N -1 4K)"),
    "wildcards": Input(250, lambda n: f"-1 (G[0..{n - 1}] G[0..7] G* 1 4K)"),
    "constants": repeated(100_000, lambda i: f"let c{i} = {i} + 1", THEN_COPY),
    "functions": repeated(100_000, lambda i: f"fn f{i}(x) {{ return x }}", THEN_COPY),
    "tests": repeated(50_000, lambda i: COPY.replace("copy", str(i))),
    "statements": repeated(100_000, lambda i: f"a[{i + 1}] = a[{i}] + 1", IN_TEST),
    "arrays": repeated(
        50_000, lambda i: f'array x{i}: f32[4] in "C0"; x{i} = b', IN_TEST
    ),
    "loop": looped(400_000, "a[i + 1] = a[i] + 1"),
    "expectations": looped(200_000, "a[i] = b[0]; expect a[i] == b[0]"),
    "sum": chained(400_000, "{}", " + ", THEN_COPY % "let s = %s"),
    "list": chained(400_000, "{}", ", ", THEN_COPY % "let l = [%s]"),
    "branches": chained(100_000, "if {} < 0 {{}}", " else ", THEN_COPY),
    "formula": chained(30_000, "a[{}]", " + ", in_test("b[0] = %s")),
    "link": Input(4_000_000, lambda n: LINKED % n),
    "tiles": Input(100_000, lambda n: on_row(n, "tx = v; v = rx", SHIFT)),
    # Its size is the number of messages, which is twice the square of the tiles.
    "ring": Input(200_000, lambda n: example("ring-allreduce", N=isqrt(n // 2))),
}

FOREVER = "for i in 0..<1M { for j in 0..<1K { %s } }"
# Each round could be the last, so only evaluation shows that the loop runs away.
GUARDED = FOREVER % "if j >= 0 { %s }"
# Each call holds its value until the recursion ends.
HOARD = "fn f(n) { let x = %s; return f(n + 1) }; f(0)"
OFTEN = "for i in 0..<1K { %s }"
LISTED = "let l = list(i in 0..<1M: %s)"
LONG_SUM = " + ".join(["v"] * 20)

RUNAWAYS = {
    "loop/empty": FOREVER % "",
    "loop/arithmetic": FOREVER % "let x = i * j + 1",
    "loop/statements": in_test(GUARDED % "b = b + 1"),
    "loop/placed": in_test(GUARDED % 'b = b + 1 on "C{j % 2}"'),
    "loop/arrays": in_test(GUARDED % 'array c: f32[4] in "C0"'),
    "loop/transfers": in_test(GUARDED % 'transfer "G{j % 256} -> G0 -> N"'),
    "loop/tests": GUARDED % 'test "{i} {j}" { transfer "C0 -> C0 -> C1" }',
    "loop/checks": in_test(GUARDED % "expect b == b"),
    "loop/queries": FOREVER % 'let x = machine.can_run("G0 -> G0 -> G{j % 256}")',
    "loop/kernel": on_row(2, GUARDED % "v = v + 1"),
    "loop/formulas": on_row(2, GUARDED % f"v = {LONG_SUM}"),
    "loop/messages": on_row(2, GUARDED % f"v = rx + {LONG_SUM}"),
    "loop/link": in_test(
        "fn f(n) { return n == 0 ? 0 : f(n - 1) }\n"
        'array c: u8[16M] in "C0"; link c[i] = f(200)'
    ),
    "recursion/endless": "fn f(n) { return f(n + 1) }; f(0)",
    "recursion/branching": "fn f(n) { return n < 2 ? 1 : f(n - 1) + f(n - 2) }; f(80)",
    "nesting/brackets": "let a = " + "(" * 10_000_000,
    "nesting/blocks": "if true {" * 1_000_000,
    "length/sum": "let a = 1" + "+1" * 10_000_000,
    "length/line": "1000000 1 " + "(G0 G0 G1)" * 3_000_000,
    "length/file": "#" * 100_000_000,
    "wildcards/product": "1 1 (G*G*G* G* G*)",
    "wildcards/lines": "-1 (G* G[0..7] G* 1 4)\n" * 1000,
    "wildcards/loop": in_test(GUARDED % 'transfer "G* -> G0 -> G*" with size = 4'),
    "wildcards/queries": FOREVER % 'let x = machine.can_run("G* -> G0 -> G*")',
    "region/rect": "let r = rect(0, 0, 1M, 1M)",
    "region/doubling": "fn f(r) { return f(hstack(r, r)) }; f(tile(0, 0))",
    "region/held": HOARD % "rect(0, 0, 500, 500)",
    "region/copies": HOARD % "hstackrep(tile(0, 0), 250000)",
    "region/kernels": on_row(250_000, OFTEN % "v = v + 1"),
    "region/formulas": on_row(250_000, OFTEN % "v = v + v * v"),
    "region/messages": on_row(250_000, OFTEN % "v[0] = rx + v[1]"),
    "region/matrices": on_row(250_000, "array m: u8[2, 2] = 1; " + OFTEN % "m = m"),
    "formula/held": on_row(1, f"{TWICE}; let y = twice(v, 14); {LISTED % 'y + 1'}"),
    "formula/listed": on_row(1, LISTED % LONG_SUM),
    "formula/messages": on_row(1, LISTED % f"rx + {LONG_SUM}"),
    "list/doubling": "fn f(l) { return f(l + l) }; f([0])",
    "list/held": HOARD % "[n] + (0..<600000)",
    "list/built": HOARD % "list(i in 0..<600000: [i])",
    "string/doubling": 'fn f(s) { return f(s + s) }; f("x")',
    "string/held": f'{TWICE}; let s = twice("x", 19); ' + HOARD % "s + s",
}


@dataclass(frozen=True)
class Cost:
    seconds: float
    mib: float
    status: int
    # The first error, if there is one.
    error: str


def spend(command: list[str], text: str, suffix: str = ".tb") -> Cost:
    """The cost of `command` on a file that holds `text`."""
    with tempfile.TemporaryDirectory() as folder:
        source, report = Path(folder, "input" + suffix), Path(folder, "cost")
        source.write_text(text + "\n")
        timed = ["time", "--quiet", "--format=%U %S %M", f"--output={report}"]
        done = subprocess.run(
            [*timed, *CAPPED, *command, MACHINE, str(source)],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            timeout=600,
        )
        user, system, kib = map(float, report.read_text().split())
    error = re.search("error: .*", done.stderr)
    return Cost(user + system, kib / 1024, done.returncode, error[0] if error else "")


def show(name: str, figures: str, is_met: bool) -> bool:
    print(f"{name:28}{figures}  {'met' if is_met else 'MISSED'}", flush=True)
    return is_met


def measure_growth(command: list[str], name: str, rounds: int) -> bool:
    kind = INPUTS[name]

    def fastest(size: int) -> Cost:
        costs = [spend(command, kind.text(size), kind.suffix) for _ in range(rounds)]
        return min(costs, key=lambda cost: cost.seconds)

    small, large = fastest(kind.size // 10), fastest(kind.size)
    if small.status or large.status:
        return show(f"growth/{name}", small.error or large.error or "killed", False)
    # GNU time counts in hundredths of a second.
    slower, larger = large.seconds / max(small.seconds, 0.01), large.mib / small.mib
    is_capped = name == "configuration" and "--check" in command
    return show(
        f"growth/{name}",
        f"{small.seconds:5.2f} -> {large.seconds:5.2f} s ({slower:4.1f}x)  "
        f"{small.mib:4.0f} -> {large.mib:4.0f} MiB ({larger:4.1f}x)",
        max(slower, larger) <= MOST_GROWTH
        and not (is_capped and large.mib >= CONFIGURATION_MIB),
    )


def measure_runaway(command: list[str], name: str) -> bool:
    cost = spend(command, RUNAWAYS[name])
    flag = re.search("--max-[a-z-]+", cost.error)
    reason = flag[0] if flag else cost.error or "no error"
    return show(
        f"runaway/{name}",
        f"{cost.seconds:5.2f} s  {cost.mib:4.0f} MiB  {reason:24}",
        cost.status == 1 and flag is not None and cost.seconds < RUNAWAY_SECONDS,
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a regex for the cases")
    parser.add_argument("--tbc", default=Path(__file__).parents[1] / "build/bin/tbc")
    parser.add_argument("--emit", help="go on to this stage, such as plan")
    parser.add_argument("--rounds", type=int, default=3, help="growth takes the best")
    flags = parser.parse_args()
    command = [str(flags.tbc), f"--emit={flags.emit}" if flags.emit else "--check"]

    def chosen(group: str, names: Iterable[str]) -> list[str]:
        return [name for name in names if re.search(flags.only, f"{group}/{name}")]

    verdicts = [
        *(measure_growth(command, n, flags.rounds) for n in chosen("growth", INPUTS)),
        *(measure_runaway(command, n) for n in chosen("runaway", RUNAWAYS)),
    ]
    if not verdicts:
        parser.error(f"no case matches '{flags.only}'")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
