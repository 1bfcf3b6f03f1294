"""random_claims.py TBC SCRATCH [SEED]: checks tbc's verdicts on 600 random sums
against an element-by-element model."""

import random
import re
import subprocess
import sys
from collections import Counter

SIZE = 12


def pick_elements(rng, length):
    """A subscript in the index i, and the elements that it selects."""
    while True:
        first, stride = rng.randrange(SIZE), rng.choice([1, 1, 1, 1, -1, 2, -3])
        if 0 <= first + (length - 1) * stride < SIZE:
            elements = [first + stride * i for i in range(length)]
            return f"{first} + {stride} * i", elements


def make_test(rng):
    """A test on one line, and whether its claim holds."""
    model = {name: [Counter([(name, e)]) for e in range(SIZE)] for name in "abc"}
    lines = [f'array {name}: i64[{SIZE}] in "C0" = pattern' for name in model]
    for _ in range(rng.randint(1, 6)):
        length = rng.randint(1, 8)
        target, *others = rng.sample("abc", 3)
        terms, sums = [], [Counter() for _ in range(length)]
        for name in rng.choices(others, k=rng.randint(1, 2)):
            subscript, elements = pick_elements(rng, length)
            terms.append(f"{name}[{subscript}]")
            sums = [total + model[name][e] for total, e in zip(sums, elements)]
        subscript, elements = pick_elements(rng, length)
        for element, total in zip(elements, sums):
            model[target][element] = total
        value = " + ".join(terms)
        lines.append(f"forall i in 0..<{length}: {target}[{subscript}] = {value}")

    # The claim is right for its first element, and perhaps for the others.
    first, length = rng.choice(elements), rng.randint(1, 4)
    sources = list(model[target][first].elements())
    length = min(length, SIZE - max(first, *(e for _, e in sources)))
    wanted = " + ".join(f"old({n}[{e}..<{e + length}])" for n, e in sources)
    lines.append(f"expect {target}[{first}..<{first + length}] == {wanted}")
    holds = all(
        model[target][first + i] == Counter((n, e + i) for n, e in sources)
        for i in range(length)
    )
    return f'test "t" {{ {"; ".join(lines)} }}\n', holds


def compile_tests(tests, flag):
    tbc, path = sys.argv[1:3]
    with open(path, "w") as file:
        file.writelines(tests)
    command = [tbc, "--machine=numa=1", flag, path]
    return subprocess.run(command, capture_output=True, text=True)


rng = random.Random(int(sys.argv[3]) if sys.argv[3:] else 7)
made = [make_test(rng) for _ in range(600)]
true = [test for test, holds in made if holds]
false = [test for test, holds in made if not holds]

done = compile_tests(true, "--emit=program")
assert done.returncode == 0, done.stderr
assert done.stdout.count(" proved\n") == len(true), "a true claim is not proved"
for start in range(0, len(false), 15):
    batch = false[start:][:15]
    errors = compile_tests(batch, "--check").stderr
    assert len(re.findall("error: proof failed", errors)) == len(batch), errors
print(f"{len(true)} proved, {len(false)} refuted")
