"""What a release stored, and what was written against it, must still work.

release.py record FOLDER          stores the plans, results and names of today
release.py plans FOLDER           runs the stored plans
release.py sources FOLDER SCRATCH compiles the sources again, and runs those
release.py names FOLDER           finds each stored flag, variable, key and column
release.py hasten FOLDER FILE     prints those results a million times faster

FOLDER/cases.txt has a line for each case: its source, the flags of tbc, and
after a bar those of tbrun. A case that names a provider runs on two ranks.
"""

import json
import os
import pathlib
import re
import subprocess
import sys

ROOT = pathlib.Path(__file__).resolve().parents[3]
OF_SOME_HOSTS = {"pci", "numa_mode"}
# These depend on the host, the clock or our wording, so only their shape counts.
VARYING = re.compile(
    "date|.*host|machine|targets|allocation|verdict|reason|warnings|limit|estimate"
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
    if any(flag.startswith("--provider") for flag in flags):
        command[:0] = [ROOT / "utils/loopback-mpirun", "-np", "2"]
    done = subprocess.run(command, stdout=subprocess.PIPE)
    return {"exit": done.returncode, "results": json.loads(done.stdout)}


def kind(value):
    return float if type(value) is int else type(value)


def differences(old, new, path, varies=False):
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in new:
                inside = varies or VARYING.fullmatch(key)
                yield from differences(value, new[key], f"{path}.{key}", inside)
            elif key not in OF_SOME_HOSTS:
                yield f"{path}.{key} is gone"
    elif kind(old) is kind(new) is list and (varies or len(old) == len(new)):
        for index, pair in enumerate(zip(old, new)):
            yield from differences(*pair, f"{path}[{index}]", varies)
    elif (old is not None and kind(old) is not kind(new)) if varies else old != new:
        yield f"{path} was {old!r}, and is {new!r}"


def judge(source, found):
    stored = json.loads(source.with_suffix(".results.json").read_text())
    for difference in list(differences(stored, found, source.name)) or ["the same"]:
        print(f"{source}: {difference}")


def printed(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout


def flags_of(program):
    text = printed(program, "--help")
    for flag, value in re.findall(r"^  (?:(--?[A-Za-z][\w-]*)|  (=\S+))", text, re.M):
        if flag:
            last = flag
        yield f"{program} {last}{value}"


def keys_of(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from keys_of(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from keys_of(inner, path)


def todays_names():
    """All that a user's script may spell out, in the order of its help."""
    yield from flags_of("tbc")
    yield from flags_of("tbrun")
    for topic, row in ("envvars", r"^(\w+) +[=:] "), ("presets", r"^  (\w+)  "):
        for name in re.findall(row, printed("tbbench", topic), re.M):
            yield f"tbbench {name}"
    page = (ROOT / "docs/diagnostics.md").read_text()
    for name in re.findall(r"^### (\S+)$", page, re.M):
        yield f"diagnostic {name}"
    wrong = ["tbc", "--check", "--diagnostics=json", "-e", "let size = 1; let b = siz"]
    report = subprocess.run(wrong, capture_output=True, text=True)
    yield from keys_of(json.loads(report.stdout + report.stderr), "diagnostics")
    header = printed("tbrun", "unmet.bin", "--format=csv").splitlines()[0]
    for place, column in enumerate(header.split(",")):
        yield f"column {place} {column}"


def record():
    for source, compiling, running in cases():
        compile_to(source.with_suffix(".bin"), source, compiling)
        found = run(source.with_suffix(".bin"), running)
        text = json.dumps(found, separators=(",", ":"))
        for key, value in ("host", "node"), ("peer_host", "node"), ("kernel", "Linux"):
            text = re.sub(f'"{key}":"[^"]*"', f'"{key}":"{value}"', text)
        source.with_suffix(".results.json").write_text(text + "\n")
    lines = (f"{name}\n" for name in dict.fromkeys(todays_names()))
    pathlib.Path("names.txt").write_text("".join(lines))


def plans():
    for source, _, running in cases():
        judge(source, run(source.with_suffix(".bin"), running))


def sources(scratch):
    for source, compiling, running in cases():
        compile_to(scratch, source, compiling)
        judge(source, run(scratch, running))


def names():
    gone = set(pathlib.Path("names.txt").read_text().splitlines()) - set(todays_names())
    print("\n".join(f"{name} is gone" for name in sorted(gone)) or "names: the same")


def hasten(name):
    def faster(entry):
        if "mean" in entry:
            return {key: value and value / 1e6 for key, value in entry.items()}
        return {k: v * 1e6 if v and "gbps" in k else v for k, v in entry.items()}

    stored = json.loads(pathlib.Path(name).read_text(), object_hook=faster)
    json.dump(stored["results"], sys.stdout)


action, folder, *rest = sys.argv[1:]
os.chdir(folder)
{f.__name__: f for f in (record, plans, sources, names, hasten)}[action](*rest)
