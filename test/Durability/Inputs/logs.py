"""Disturbs the two logs of tbbench, which must hold whole entries only."""

import os
import pathlib
import signal

import faults

OLD = "# an earlier run\n"
log = pathlib.Path("log")
os.environ.update(NUM_ITERATIONS="1", NUM_WARMUPS="0", HIDE_ENV="1")
SWEEP = {"SWEEP_SRC": "C", "SWEEP_EXE": "C", "SWEEP_DST": "C", "NUM_CPU_SE": "1"}
LINE = ["cmdline", "4K", "1 1 (C0 C0 C0)"]


def attempt(variable, arguments, *disturbances, **options):
    log.write_text(OLD)
    settings = {**os.environ, **SWEEP, "SWEEP_TEST_LIMIT": "1", variable: str(log)}
    return faults.run(["tbbench", *arguments], *disturbances, env=settings, **options)


for variable, arguments in ("TB_DUMP_CFG_FILE", LINE), ("SWEEP_FILE", ["sweep", "4K"]):
    done = attempt(variable, arguments)
    whole = log.read_text()
    assert done.returncode == 0 and whole.endswith(")\n") and OLD not in whole, done

    done = attempt(variable, [arguments[0], "3", *arguments[2:]])
    assert done.returncode != 0 and log.read_text() == OLD, done

    done = attempt(variable, arguments, faults.disk_full_at("fdatasync"))
    assert f"cannot write {variable}" in done.stdout and not log.read_text(), done

    done = attempt(variable, arguments, faults.killed_at("fdatasync"))
    assert done.returncode == -signal.SIGSYS and log.read_text() == whole, done

done = attempt("TB_DUMP_CFG_FILE", [*LINE[:2], "1 1 (C0"])
assert done.returncode == 1 and log.read_text() == OLD, done

done = attempt("TB_DUMP_CFG_FILE", LINE, stdout=faults.closed_pipe())
assert (done.returncode, done.stderr) == (1, ""), done
with open("/dev/full", "w") as no_room:
    done = attempt("TB_DUMP_CFG_FILE", LINE, stdout=no_room)
assert done.returncode == 1 and "No space left on device" in done.stderr, done
