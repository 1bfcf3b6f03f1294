"""Fills one kernel cache from several tbc at once, while it is damaged or they die."""

import os
import pathlib
import shutil
import signal
import subprocess
import time

import faults

cache, scratch = pathlib.Path("the 100% cache"), pathlib.Path("tmp")
scratch.mkdir()
os.environ.update(TB_CACHE_DIR=str(cache), TMPDIR=str(scratch))
TBC = ["tbc", "--machine=gpus=1", "--no-simulator", "-e", "1 1 (G0 G0 G0)"]
plan = pathlib.Path("plan.bin")


def entries():
    return sorted(cache.glob("llvmcache-*"))


def check_compiles(remark=""):
    plan.unlink()
    done = faults.run(TBC)
    assert done.returncode == 0 and plan.read_bytes() == wanted, done
    assert remark in done.stderr if remark else not done.stderr, done


def check_many_at_once():
    """They share the output too, and their pruning removes each other's entries."""
    shutil.rmtree(cache)
    crowd = [
        subprocess.Popen(TBC, stderr=subprocess.PIPE, env={**os.environ, **size})
        for size in ({}, {"TB_CACHE_SIZE": "1"}) * 2
    ]
    while any(each.poll() is None for each in crowd):
        assert plan.read_bytes() == wanted
        time.sleep(0.002)
    assert [(each.returncode, each.stderr.read()) for each in crowd] == [(0, b"")] * 4


def check_damage():
    check_compiles()
    first, second = entries()
    # Each is sound in itself, but is another job's.
    data = first.read_bytes()
    second.rename(first)
    second.write_bytes(data)
    check_compiles()

    first.write_bytes(first.read_bytes()[:-1])
    second.unlink()
    os.mkfifo(second)
    check_compiles()
    assert second.is_file()

    second.unlink()
    (second / "in the way").mkdir(parents=True)
    check_compiles(remark="cannot keep compiled kernels")
    assert entries() == [first, second]


def check_killed_while_clang_runs():
    shutil.rmtree(cache)
    killer = pathlib.Path("killer")
    killer.write_text("#!/bin/sh\nkill -KILL $PPID\n")
    killer.chmod(0o755)
    assert faults.run([*TBC, "--clang=./killer"]).returncode == -signal.SIGKILL
    assert not entries() and not list(scratch.iterdir())
    assert plan.read_bytes() == wanted


subprocess.run(TBC, check=True)
wanted = plan.read_bytes()
check_many_at_once()
check_damage()
check_killed_while_clang_runs()
