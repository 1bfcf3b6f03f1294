"""What a release stored, and what was written against it, must still work.

release.py record FOLDER          stores the plans, results and flags of today
release.py plans FOLDER           runs the stored plans
release.py sources FOLDER SCRATCH compiles the sources again, and runs those
release.py flags FOLDER           finds each stored flag in its program's help
release.py hasten FOLDER FILE     prints those results a million times faster

FOLDER/cases.txt has a line for each case: its source, the flags of tbc, and
after a bar those of tbrun.
"""

import json
import os
import pathlib
import re
import subprocess
import sys

PROGRAMS = ["tbc", "tbrun"]
# These depend on the host, the clock or our wording, so only their presence counts.
VARYING = re.compile(
    "date|host|machine|targets|allocation|verdict|reason|warnings|limit|estimate"
    "|pci|.*gbps|.*seconds.*|.*predicted"
)


def cases():
    for line in pathlib.Path("cases.txt").read_text().splitlines():
        (source, *compiling), running = (half.split() for half in line.split("|"))
        yield pathlib.Path(source), compiling, running


def compile_to(plan, source, flags):
    subprocess.run(["tbc", source, *flags, "-o", plan], check=True)


def run(plan, flags):
    command = ["tbrun", plan, *flags, "--format=json"]
    done = subprocess.run(command, stdout=subprocess.PIPE)
    return {"exit": done.returncode, "results": json.loads(done.stdout)}


def differences(old, new, path):
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new and key not in ("pci", "limit", "estimate"):
                yield f"{path}.{key} is gone"
            elif not VARYING.fullmatch(key):
                yield from differences(value, new[key], f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new)):
            yield from differences(*pair, f"{path}[{index}]")
    elif old != new:
        yield f"{path} was {old!r}, and is {new!r}"


def judge(source, found):
    stored = json.loads(source.with_suffix(".results.json").read_text())
    for difference in list(differences(stored, found, source.name)) or ["the same"]:
        print(f"{source}: {difference}")


def flags_of(program):
    text = subprocess.check_output([program, "--help"], text=True)
    return re.findall(r"^  (--?[A-Za-z][\w-]*)", text, re.M)


def record():
    for source, compiling, running in cases():
        compile_to(source.with_suffix(".bin"), source, compiling)
        found = run(source.with_suffix(".bin"), running)
        text = json.dumps(found, separators=(",", ":"))
        for key, value in ("host", "node"), ("kernel", "Linux"):
            text = re.sub(f'"{key}":"[^"]*"', f'"{key}":"{value}"', text)
        source.with_suffix(".results.json").write_text(text + "\n")
    for program in PROGRAMS:
        pathlib.Path(f"{program}.flags").write_text("\n".join(flags_of(program)) + "\n")


def plans():
    for source, _, running in cases():
        judge(source, run(source.with_suffix(".bin"), running))


def sources(scratch):
    for source, compiling, running in cases():
        compile_to(scratch, source, compiling)
        judge(source, run(scratch, running))


def flags():
    for program in PROGRAMS:
        stored = pathlib.Path(f"{program}.flags").read_text().split()
        gone = sorted(set(stored) - set(flags_of(program)))
        print(f"{program}: {' '.join(gone) + ' gone' if gone else 'the same'}")


def hasten(name):
    def faster(entry):
        if "mean" in entry:
            return {key: value and value / 1e6 for key, value in entry.items()}
        return {k: v * 1e6 if v and "gbps" in k else v for k, v in entry.items()}

    stored = json.loads(pathlib.Path(name).read_text(), object_hook=faster)
    json.dump(stored["results"], sys.stdout)


action, folder, *rest = sys.argv[1:]
os.chdir(folder)
{f.__name__: f for f in (record, plans, sources, flags, hasten)}[action](*rest)
