"""run_docs.py ROOT SCRATCH PAGE...: runs the examples of the pages.

docs/testing.md says which blocks are examples, and how their output is compared.
"""

import pathlib
import re
import shlex
import shutil
import subprocess
import sys

BLOCK = re.compile(r"^```(\w+)\n(.*?)^```\n(?:\s*```output\n(.*?)^```$)?", re.M | re.S)
EXCERPT = re.compile(r"(?:#|//) From (\S+)\n")
OURS = re.compile(r"(\w+=\S+ )*(tbc|tbrun|tbbench) ")
OF_THIS_HOST = re.compile(
    r"\d+\.\d+( ?[mnuµ]?s\b)?|\b\d+ [mnuµ]s\b|(?<=passed on ).*|mmap, .*"
)


def run(command):
    done = subprocess.run(
        command,
        shell=True,
        cwd=scratch,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
    )
    return done.returncode, done.stdout


def missing_line(shown, whole, ignores_host=False):
    def comparable(line):
        return " ".join((OF_THIS_HOST.sub("#", line) if ignores_host else line).split())

    lines = map(comparable, whole.splitlines())
    for wanted in map(comparable, shown.splitlines()):
        if wanted not in ("", "...") and not any(wanted in line for line in lines):
            return f"'{wanted}' is not in its place"
    return None


def fault_of_command(command, shown):
    status, printed = run(command)
    if status != 0 and not (status in (1, 4) and re.search("(?i)error|fail", shown)):
        return f"exit status {status}:\n{printed}"
    is_timed = re.search(r"\btb(run|bench) ", command) and "--simulate" not in command
    fault = missing_line(shown, printed, ignores_host=is_timed)
    return fault and f"{fault} in:\n{printed}"


def fault_of_script(source, shown):
    def command(program, file):
        flags = " ".join(re.findall(rf"^# {program}: (.*)", source, re.M))
        return shlex.join([program, file, *shlex.split(flags)])

    (scratch / "example.tb").write_text(source)
    steps = command("tbc", "example.tb")
    if not re.search(" --(check|emit)", steps):
        steps += " && " + command("tbrun", "plan.bin")
    return fault_of_command(steps, shown)


def faults_of(language, text, output):
    """One item for each example in a block: what is wrong with it, or None."""
    if source := EXCERPT.match(text):
        fault = missing_line(text[source.end():], (root / source[1]).read_text())
        yield fault and f"{fault} in {source[1]}"
    elif language == "tb":
        yield fault_of_script(text, output or "")
    elif language == "console":
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
            if OURS.match(command):
                yield fault_of_command(command, shown)


root, scratch = map(pathlib.Path, sys.argv[1:3])
shutil.rmtree(scratch, ignore_errors=True)
shutil.copytree(root / "examples", scratch / "examples")
examples = failures = 0
for page in sys.argv[3:]:
    contents = pathlib.Path(page).read_text()
    for block in BLOCK.finditer(contents):
        for fault in faults_of(*block.groups()):
            examples += 1
            if fault:
                failures += 1
                line = contents.count("\n", 0, block.start()) + 1
                print(f"{page}:{line}: {fault}")
print(f"{examples} examples, {failures} wrong")
sys.exit(1 if failures or not examples else 0)
