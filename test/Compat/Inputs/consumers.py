"""consumers.py NAME: reads tbbench's output as the script NAME reads TransferBench's.

It prints what that script would find. Every consumer also fails on the words
that acceptance suites take for a failure.
"""

import csv
import math
import re
import sys

CONSUMERS = {}
FAILURE_WORDS = re.compile(
    r"abort|fatal|traceback|no such file|test fail |test error |\[ERROR\]", re.I
)
# Between two cells stand blanks or a bar.
GAP = r"[\s│]+"


def consumer(function):
    """Registers a function from lines of output to lines of findings."""
    CONSUMERS[function.__name__] = function
    return function


def tests(lines):
    """The number of each test, and the lines up to the next."""
    parts = re.split(r"^Test (\d+):$", "\n".join(lines), flags=re.M)
    return [(n, text.splitlines()[1:]) for n, text in zip(parts[1::2], parts[2::2])]


@consumer
def words(lines):
    """Only the scan; it passes the output on."""
    return lines


@consumer
def cvs_example(lines):
    """The rate in the first row with at most three lines between it and `Test N:`."""
    row = re.compile(rf"(?:Executor: GPU|Transfer) +\d+{GAP}([\d.]+) GB/s")
    for number, below in tests(lines):
        found = row.search("\n".join(below[:4]))
        yield f"test {number}: {found[1] if found else 'none'}"


@consumer
def guide_example(lines):
    """The rate of each transfer, which the guide's reader holds against a floor."""
    row = re.compile(rf"Transfer \d+{GAP}([\d.]+) GB/s")
    for number, below in tests(lines):
        yield f"test {number}: {[float(rate) for rate in row.findall(' '.join(below))]}"


@consumer
def primus_example(lines):
    """The third field from the end of each `Executor:` line."""
    for number, below in tests(lines):
        sums = [float(line.split()[-3]) for line in below if "Executor:" in line]
        yield f"test {number}: {sums}"


@consumer
def azure_table(lines):
    """Each line with `sum` and without `=` must be a GPU's, with a finite rate."""
    for line in lines:
        if "sum" in line and "=" not in line:
            cells = re.split("[|│]", line)
            gpu = int(re.search(r"Executor: GPU (\d+)", cells[0])[1])
            rate = float(cells[1].split()[0])
            assert math.isfinite(rate), line
            yield f"GPU {gpu}: {rate}"


def numbers(line):
    """Those between blanks, as floats; anything else there is an error."""
    return [float(field) for field in line.split()]


@consumer
def cvs_a2a(lines):
    """The eight numbers after the first `RTotal`."""
    row = next(line for line in lines if "RTotal" in line)
    cells = re.split(GAP, row.partition("RTotal")[2])[1:9]
    yield f"received: {numbers(' '.join(cells))}"


@consumer
def cvs_p2p(lines):
    """The fourth of the averages, of which none may be N/A."""
    for label in ["Averages (During UniDir):", "Averages (During  BiDir):"]:
        row = next(line for line in lines if line.startswith(label))
        yield f"{label} {numbers(row[len(label):])[3]}"


@consumer
def cvs_scaling(lines):
    """The third cell of the row that starts with `Best`."""
    for line in lines:
        if found := re.match(r" *Best +(?:[\d.]+\( *\d+\) +){2}([\d.]+)", line):
            yield f"GPU 0: {float(found[1])}"


@consumer
def cvs_schmoo(lines):
    """The six numbers of the row that starts with 32."""
    for line in lines:
        if line.split()[:1] == ["32"]:
            yield f"32: {numbers(line)[1:]}"


@consumer
def cvs_preflight(lines):
    """Cells that hold one mark; without any, the line `n/m PASS`."""
    cells = [c.strip() for line in lines if line[:1] == "|" for c in line.split("|")]
    passed, failed, skipped = map(cells.count, "*F.")
    assert not re.search(r"\[(PASS|FAIL|SKIP)\]", "".join(lines)), "it counts those"
    assert not any(re.fullmatch(r" *[*F.]{4,} *", s) for s in lines), "and those"
    summary = next(filter(None, map(re.compile(r"(\d+)/(\d+) PASS").search, lines)))
    assert not re.search("skip", summary.string, re.I), "that would be all it counts"
    if passed + failed + skipped == 0:
        passed, failed = int(summary[1]), int(summary[2]) - int(summary[1])
    failed += sum(bool(re.search(r"\b(failed|failure)\b", s, re.I)) for s in lines)
    too_many = skipped > 0.25 * (passed + failed + skipped)
    verdict = "FAIL" if failed else "WARNING" if too_many else "PASS"
    yield f"{verdict}: {passed} passed, {skipped} skipped"


@consumer
def guide(lines):
    """What the acceptance guide has its reader look up, for a2a and p2p."""
    for line in lines:
        if found := re.fullmatch(r"(\w+) +bandwidth \(GPU Timed\): +(\S+) GB/s", line):
            yield f"{found[1]}: {float(found[2])}"
        elif line.split()[-1:] == ["GPU->GPU"]:
            column = line.index("GPU->GPU")
        elif line.startswith("Averages"):
            yield f"GPU->GPU: {float(line[column:])}"


@consumer
def primus_a2a(lines):
    """The fifth field of each `Average bandwidth` line; there must be one."""
    (row,) = filter(re.compile(r"Average\s+bandwidth").search, lines)
    yield f"average: {float(row.split()[4])}"


@consumer
def primus_p2p(lines):
    """All four numbers of the first two lines that start with `Averages`."""
    for line in [line for line in lines if line.startswith("Averages")][:2]:
        yield str(numbers(line.partition(":")[2]))


@consumer
def azure_p2p(lines):
    r"""In CSV, the one header `SRC\DST` and the rows `GPU n <->`."""
    rows = [[cell.strip() for cell in row if cell.strip()] for row in csv.reader(lines)]
    (header,) = [row[1:] for row in rows if row[:1] == ["SRC\\DST"]]
    gpus = [int(re.fullmatch(r"GPU +(\d+)", cell)[1]) for cell in header]
    for label, *cells in filter(None, rows):
        if found := re.fullmatch(r"GPU +(\d+) +<->", label):
            assert len(cells) == len(gpus), cells
            rates = {g: float(c) for g, c in zip(gpus, cells) if c != "N/A"}
            yield f"GPU {int(found[1])}: {rates}"


def main():
    lines = sys.stdin.buffer.read().decode().splitlines()
    for line in lines:
        if FAILURE_WORDS.search(line):
            sys.exit(f"a suite would fail the node for this line: {line}")
    findings = list(CONSUMERS[sys.argv[1]](lines))
    if not findings:
        sys.exit(f"{sys.argv[1]} finds nothing")
    sys.stdout.buffer.write("".join(f"{line}\n" for line in findings).encode())


if __name__ == "__main__":
    main()
