"""converse.py PLAN: pauses and interrupts tbrun, on a plan of one test."""

import contextlib
import json
import signal
import subprocess
import sys

signal.signal(signal.SIGALRM, lambda *_: sys.exit("tbrun is stuck"))
signal.alarm(120)


@contextlib.contextmanager
def start(*flags):
    run = subprocess.Popen(
        ["tbrun", sys.argv[1], "--format=json", "--pause", *flags],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
    )
    try:
        yield run
    finally:
        run.kill()


def answer(run, purpose):
    prompt = run.stderr.readline().decode()
    assert prompt == f"line 1: press Enter to {purpose}\n", prompt
    run.stdin.write(b"\n")


def finish(run):
    results = json.loads(run.stdout.read())
    return run.wait(), results["tests"][0]


def check_pauses():
    with start() as run:
        answer(run, "start the runs")
        answer(run, "finish the test")
        status, test = finish(run)
    assert (status, test["warnings"]) == (0, []), test


def check_a_pause_waits():
    with start() as run:
        run.stderr.readline()
        run.send_signal(signal.SIGINT)
        status, test = finish(run)
    assert (status, test["reason"], test["iterations"]) == (1, "interrupted", 0), test


def check_no_input():
    with start() as run:
        run.stdin.close()
        status, test = finish(run)
    assert status == 0 and "standard input has ended" in test["warnings"][0], test


def cpu_ticks(run):
    with open(f"/proc/{run.pid}/stat") as status:
        return sum(map(int, status.read().split()[13:15]))


def check_interrupt_ends_an_endless_test(flag, counter):
    with start(flag, "--warmups=0") as run:
        answer(run, "start the runs")
        busy_enough = cpu_ticks(run) + 10
        while cpu_ticks(run) < busy_enough:
            assert run.poll() is None
        run.send_signal(signal.SIGINT)
        status, test = finish(run)
    assert status == 0 and test["validated"] and test["aggregate_gbps"], test
    assert test[counter] > 10, test


check_pauses()
check_a_pause_waits()
check_no_input()
check_interrupt_ends_an_endless_test("--iterations=0", "iterations")
check_interrupt_ends_an_endless_test("--subiterations=0", "subiterations")
