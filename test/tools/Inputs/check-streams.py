"""Checks how tbrun treats its streams and signals, on a plan of two tests."""

import json
import os
import pty
import signal
import subprocess
import sys

TBRUN = ["tbrun", sys.argv[1]]
ENDLESS = ["--iterations=2000000000"]
signal.alarm(120)


def read_terminal(terminal, until=None):
    seen = b""
    try:
        while not (until and until in seen):
            seen += os.read(terminal, 4096)
    except OSError:
        assert until is None, seen
    return seen


def check_interrupt_under_a_progress_bar():
    ours, theirs = pty.openpty()
    run = subprocess.Popen(
        TBRUN + ENDLESS + ["--format=json"],
        stdout=subprocess.PIPE,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm"},
    )
    try:
        os.close(theirs)
        assert b"] test 1/2, " in read_terminal(ours, until=b"timing")
        run.send_signal(signal.SIGINT)
        results = json.loads(run.communicate(timeout=60)[0])
    finally:
        run.kill()
    assert run.returncode == 1 and not results["passed"]
    assert "interrupted" in results["reason"]
    last_drawn = read_terminal(ours).split(b"\r\x1b[K")[-1]
    assert b"interrupted" in last_drawn and b"timing" not in last_drawn, last_drawn


def check_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    for command in TBRUN, ["tbrun", "--describe"]:
        run = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
        assert (run.returncode, run.stderr) == (1, b""), run


def check_pipes_get_no_decoration():
    run = subprocess.run(TBRUN + ["--iterations=100000"], capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"") and b"\x1b" not in run.stdout


check_interrupt_under_a_progress_bar()
check_closed_pipe()
check_pipes_get_no_decoration()
