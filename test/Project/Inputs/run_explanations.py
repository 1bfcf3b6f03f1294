"""run_explanations.py ROOT SCRATCH: types in what `tbc --explain` shows for each name.

The example must draw its diagnostic and no other, and the corrected one none.
"""

import json
import pathlib
import re
import shlex
import shutil
import subprocess
import sys


def tbc(*arguments, folder=None):
    return subprocess.run(
        ["tbc", *arguments], cwd=folder, capture_output=True, text=True, timeout=300
    )


def replay(transcript, folder):
    """Makes the files, and returns the last command's status and diagnostics."""
    for step in re.split(r"(?m)^\$ ", re.sub(r"(?m)^    ", "", transcript))[1:]:
        command, _, text = step.partition("\n")
        words = shlex.split(command)
        if words[0] == "cat":
            (folder / words[1]).write_text(text, encoding="utf-8")
        elif words[0] == "chmod":
            (folder / words[2]).chmod(0o755)
    output = ["-o", "out"] if "--emit" in command else []
    done = tbc(*words[1:], *output, "--diagnostics=json", folder=folder)
    return done.returncode, json.loads(done.stdout)["diagnostics"]


def summary(diagnostics):
    return [f"{each['message']} [{each['name']}]" for each in diagnostics]


def faults(name, folder):
    shown = tbc(f"--explain={name}")
    parts = re.split(r"(?m)^Example(?:, after (.*))?:$|^Corrected:$", shown.stdout)
    if shown.returncode != 0 or len(parts) != 5:
        yield f"no explanation: {shown.stderr}"
        return
    _, follows, wrong, _, right = parts
    _, drawn = replay(wrong, folder)
    is_note = shown.stdout.startswith("note:")
    wanted = {follows} if is_note else {follows or name, name}
    if {each["name"] for each in drawn} != wanted:
        yield f"the example draws {summary(drawn)}"
    notes = {note["name"] for each in drawn for note in each["notes"]}
    if is_note and name not in notes:
        yield f"no such note follows {summary(drawn)}"
    status, drawn = replay(right, folder)
    if status != 0 or drawn:
        yield f"the corrected example draws {summary(drawn)}"


def rows(folder, pattern):
    text = "".join(table.read_text() for table in folder.glob("*.td"))
    return re.findall(pattern, text, re.M)


root, scratch = map(pathlib.Path, sys.argv[1:3])
declared = rows(root / "lib/Basic/Diagnostics", r"^def (?:err|warn|note)_(\w+)")
names = [name.replace("_", "-") for name in declared]
explained = rows(root / "lib/Explain/Tables", r'^def : \w*Explanation<\s*"(.*?)"')
found = [f"{name}: no such diagnostic" for name in set(explained) - set(names)]
found += [f"{name}: explained twice" for name in names if explained.count(name) > 1]
for name in names:
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    found += [f"{name}: {fault}" for fault in faults(name, scratch)]
print(*found, f"{len(names)} diagnostics, {len(found)} faults", sep="\n")
sys.exit(1 if found or not names else 0)
