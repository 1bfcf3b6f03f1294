"""consumers.py NAME: reads tbbench's output as the script NAME reads TransferBench's.

It prints what that script would find. Every consumer also fails on the words
that acceptance suites take for a failure.
"""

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
    """The rate in the first row within three lines of `Test N:`."""
    row = re.compile(rf"(?:Executor: GPU|Transfer) +\d+{GAP}([\d.]+) GB/s")
    for number, below in tests(lines):
        found = row.search("\n".join(below[:3]))
        yield f"test {number}: {found[1] if found else 'none'}"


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
