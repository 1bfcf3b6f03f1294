"""Adds stray tests to the presets that are installed beside a copy of tbbench.

Usage: stray_tests.py TBBENCH ORIGINALS. Each preset must either show the test
or say that it cannot.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

STRAYS = [
    'test "stray" { array a: f32[4] in "C0" = 1; a = a + 1 on "C0" }',
    'test "stray" { transfer "N -> G0 -> G2" }',
    'test "0, 0, 0" { transfer "G2 -> G2 -> N" }',
    'test "stray" { transfer "G2 -> D2 -> G0" }',
    'test "stray" { transfer "(N G0 G2)+4(N G2 G0)" }',
    'test "stray" { for i in 0..2 { transfer "G0 -> I0.1 -> G1" } }',
]
SETTINGS = {
    "TB_MACHINE": "gpus=3,nics=3",
    "NUM_GPU_DEVICES": "2",
    "SWEEP_MAX": "1",
    "SWEEP_TEST_LIMIT": "2",
    "SWEEP_FILE": os.devnull,
    "BLOCKSIZES": "256",
    "UNROLLS": "1",
}


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, env=os.environ | SETTINGS, capture_output=True, text=True
    )


def main() -> None:
    bench, originals = sys.argv[1:]
    installed = Path(bench).parent.parent / "share/tbc/presets"
    for name in re.findall(r"^  (\w+) ", run(bench, "presets").stdout, re.M):
        text = (Path(originals) / f"{name}.tb").read_text()
        for stray in STRAYS:
            for edited in f"{stray}\n{text}", f"{text}\n{stray}\n":
                (installed / f"{name}.tb").write_text(edited)
                ran = run(bench, name, "4K")
                is_refused = "cannot show what its script makes" in ran.stdout
                if ran.returncode not in ((1, 2) if is_refused else (0,)):
                    sys.exit(f"{name}, {stray}: {ran.returncode}\n{ran.stdout}")


main()
