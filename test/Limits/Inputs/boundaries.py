"""Tries each limit at its value, one past it and far past it, and then raised.

Each row of the table makes an input with just `n` of what its flag counts.
"""

import re
import subprocess

COPY = "\n1 1 C0 C0 C0\n"
LIMIT = 40
FAR = 50 * LIMIT


def in_test(body):
    return f'test "t" {{ array a: u8[1] in "C0" = 1; {body} }}'


def on_tiles(tiles, body):
    return f"""kernel k() {{ array v: u8[1] = 1; {body} }}
    region r = rect(0, 0, {tiles}, 1) {{ code k() }}
    test "t" {{ run r on grid({tiles}, 1, "C0") }}"""


def terms(n):
    return in_test("a = " + "-" * (1 - n % 2) + "+".join("a" * ((n + 1) // 2)))


def lists(n):
    return "let l0 = 0\n" + "\n".join(f"let l{i + 1} = [l{i}]" for i in range(n)) + COPY


def pairs(n):
    """`n` transfers from one wildcard, on a machine with 50 GPUs."""
    rows, rest = divmod(n, 50)
    entries = [f"(G[0..{rows - 1}] G0 G* 1 4)"] * (rows > 0)
    entries += [f"(G0 G0 G[0..{rest - 1}] 1 4)"] * (rest > 0)
    return f"-{len(entries)} " + " ".join(entries)


CASES = [
    ("file-size", "cannot read", lambda n: "#" * (n - len(COPY)) + COPY),
    ("line-length", "[line-length-limit]", lambda n: "1 1 C0 C0 C0 #".ljust(n, "#")),
    (
        "expression-length",
        "[expression-length-limit]",
        lambda n: "let a = " + "-" * (n % 2) + "1" + "+1" * ((n - 4) // 2) + COPY,
    ),
    (
        "nesting",
        "[nested-too-deeply]",
        lambda n: "let a = " + "(" * (n - 1) + "1" + ")" * (n - 1) + COPY,
    ),
    ("nesting", "[nested-too-deeply]", lambda n: "if true {" * n + "}" * n + COPY),
    ("nesting", "[list-depth-limit]", lists),
    (
        "recursion",
        "[call-depth-limit]",
        lambda n: f"fn f(n) {{ return n == 1 ? 0 : f(n - 1) }}; f({n})" + COPY,
    ),
    # The loop, its range and the line take five.
    ("steps", "[step-limit]", lambda n: f"for i in 0..<{n - 5} {{}}" + COPY),
    ("rounds", "[round-limit]", lambda n: f"for i in 0..<{n} {{}}" + COPY),
    ("value-size", "[value-size-limit]", lambda n: f"let l = [0] + (1..<{n})" + COPY),
    (
        "value-size",
        "[value-size-limit]",
        lambda n: f'let s = "x" + "{"x" * (n - 1)}"' + COPY,
    ),
    ("terms", "[term-limit]", terms),
    ("expansion", "[expansion-too-large]", pairs),
    ("tiles", "[tile-limit]", lambda n: on_tiles(n, "v = v + 1")),
    ("operations", "[program-size-limit]", pairs),
    # The test and its array are two.
    (
        "operations",
        "[program-size-limit]",
        lambda n: in_test(f"for i in 0..<{n - 2} {{ if true {{ a = a + 1 }} }}"),
    ),
    (
        "operations",
        "[program-size-limit]",
        lambda n: on_tiles(1, f"for i in 0..<{n} {{ v = v + 1 }}"),
    ),
    (
        "tile-operations",
        "[layout-size-limit]",
        lambda n: on_tiles(1, f"for i in 0..<{n} {{ v = v + 1 }}"),
    ),
    # Six parts count once, and seven twice.
    (
        "tile-operations",
        "[layout-size-limit]",
        lambda n: on_tiles(1, f"for i in 0..<{n - 2} {{ v = v + 1 }}; v = v + v"),
    ),
    (
        "listed-bytes",
        "[listed-bytes-limit]",
        lambda n: in_test(f'array b: u8[{n}] in "C0"; link b[i] = 1; null = b'),
    ),
]


def errors(text, flag):
    command = ["tbc", "--check", "--machine=numa=1,gpus=50", flag, "-"]
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    found = re.findall("error: .*", done.stderr)
    assert done.returncode == (1 if found else 0), (flag, done)
    return found


for name, refusal, make in CASES:
    flag = "--max-" + name
    for size in LIMIT, FAR:
        assert not (found := errors(make(size), f"{flag}={size}")), (flag, size, found)
    for size in LIMIT + 1, FAR:
        found = errors(make(size), f"{flag}={LIMIT}")
        assert len(found) == 1, (flag, size, found)
        for part in refusal, f"limit of {LIMIT}", f"; {flag} raises it":
            assert part in found[0], (flag, size, part, found)

for size in LIMIT, LIMIT + 1, FAR:
    # From the parser of scripts, from that of lines, and from evaluation.
    for mistake in "@\n", "1 1 C0 C0\n", "1 1 C0 C0 C9\n", "assert 1\n":
        found = errors(mistake * size, f"--max-diagnostics={LIMIT}")
        assert len(found) == min(size, LIMIT + 1), (mistake, size, found)
        assert ("[error-limit]" in found[-1]) == (size > LIMIT), (mistake, found)

tried = {case[0] for case in CASES} | {"diagnostics"}
usage = subprocess.run(["tbc", "--help"], capture_output=True, text=True).stdout
assert set(re.findall(r"--max-([a-z-]+)=", usage)) == tried
