"""stack.py N nests in every way, as deep as limits of N levels allow."""

import subprocess
import sys

LIMIT = int(sys.argv[1])
N = LIMIT - 3

FINITE = [
    "let a = " + "(" * N + "1" + ")" * N,
    "let a = " + '"{' * N + "1" + '}"' * N,
    "fn f(x) { return x }; let a = " + "f(" * N + "1" + ")" * N,
    "let a = " + "max(0, " * N + "1" + ")" * N,
    "let a = " + "sum(i in [0]: " * N + "1" + ")" * N,
    "for i in [0] {" * N + "}" * N,
    f"""fn f(n) {{ return n == 0 ? 0 : [f(n - 1)] }}
    let l = f({N}); assert l == l; let text = "{{l}}" """,
    f"""fn f(r, n) {{ return n == 0 ? r : f(union(union(union(union(r)))), n - 1) }}
    kernel k() {{ array v: u8[1] = 1; v = v + 1 }}
    region one = tile(0, 0) {{ code k() }}
    test "t" {{ run f(one, {N}) on grid(1, 1, "C0") }}""",
]
# These fill the stack with its largest frames.
ENDLESS = [
    "fn f() { return " + "sum(i in [0]: " * 9 + "f()" + ")" * 9 + "}; f()",
    "fn f() { return " + "max(0, " * 9 + "f()" + ")" * 9 + "}; f()",
    "fn g(x) { return x }; fn f() { return " + "g(" * 9 + "f()" + ")" * 9 + "}; f()",
]


def check(script):
    flags = [f"--max-nesting={LIMIT}", f"--max-recursion={LIMIT}", "--machine=numa=1"]
    command = ["prlimit", "--stack=262144", "tbc", "--check", *flags, "-"]
    text = script + "\n1 1 C0 C0 C0"
    return subprocess.run(command, input=text, capture_output=True, text=True)


for script in FINITE:
    done = check(script)
    assert done.returncode == 0, (script[:60], done.returncode, done.stderr)
for script in ENDLESS:
    done = check(script)
    assert done.returncode == 1, (script[:60], done.returncode)
    assert f"calls nest beyond the limit of {8 * LIMIT} levels" in done.stderr
