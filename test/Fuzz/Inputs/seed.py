"""seed.py ROOT CORPORA: cuts the tree's own inputs into small seeds."""

import hashlib
import pathlib
import re
import shutil
import subprocess
import sys

root, corpora = map(pathlib.Path, sys.argv[1:])


def keep(reader, text):
    data = text.encode()
    name = "seed-" + hashlib.sha1(data).hexdigest()
    (corpora / reader / name).write_bytes(data)


def files(pattern, *folders):
    for folder in folders:
        for path in (root / folder).rglob(pattern):
            yield path.read_text(errors="replace")


for reader in ["source", "plan", "machine", "baseline"]:
    for path in (root / "test/Fuzz/Inputs").glob(f"**/{reader}/*"):
        shutil.copy(path, corpora / reader)

for text in files("*.tb", "test", "examples", "share"):
    text = re.sub(r"#.*", "", text)
    # Each test by itself, since one mistake keeps a file from the later stages.
    tests = re.compile(r"^test .*?^}\n", re.M | re.S)
    for test in tests.findall(text) or [""]:
        keep("source", tests.sub("", text).strip() + "\n" + test)

for text in files("*.cfg", "test", "examples"):
    for line in re.findall(r"^ *-?\d[^#\n]*", text, re.M):
        keep("source", f"#cfg {'#ranks' if 'R' in line else ''}\n{line}\n")

for text in files("*.md", "docs"):
    for example in re.findall(r"^```tb\n(.*?)^```", text, re.M | re.S):
        keep("source", example)

for text in files("*.json", "share/tbc/machines", "test/Predict", "test/Sema"):
    keep("machine", re.sub(r"\n *", "", text))
for text in files("*.xml", "test"):
    keep("machine", text)
for text in files("*.test", "test/Machine"):
    for part in re.split(r"^(?:#|//)--- .*\.(?:xml|json)\n", text, flags=re.M)[1:]:
        keep("machine", part)
for name in ["amd", "flat", "partitions", "nvidia", "unlisted", "nodes", "cpuset"]:
    command = [sys.executable, root / "test/Machine/Inputs/topology.py", name]
    keep("machine", re.sub(r"\n +", "\n", subprocess.check_output(command, text=True)))
