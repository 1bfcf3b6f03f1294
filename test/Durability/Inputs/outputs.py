"""outputs.py COMMAND...: disturbs the writing of the file that {} stands for."""

import os
import pathlib
import signal
import sys

import faults

OLD = b"an earlier result\n"
folder = pathlib.Path("100% of a folder")
folder.mkdir(exist_ok=True)
output = folder / "output"


def command(path):
    return [word.replace("{}", str(path)) for word in sys.argv[1:]]


def attempt(*disturbances, path=output, **options):
    for left in folder.iterdir():
        left.unlink()
    output.write_bytes(OLD)
    output.chmod(0o640)
    return faults.run(command(path), *disturbances, **options)


def files():
    return {each.name: each.read_bytes() for each in folder.iterdir()}


def check_replaced(*disturbances, **options):
    done = attempt(*disturbances, **options)
    assert list(files()) == ["output"] and len(output.read_bytes()) > 200, done
    assert output.stat().st_mode & 0o777 == 0o640
    return done


def check_kept(done, status, message=""):
    assert done.returncode == status and message in done.stderr, done
    assert files() == {"output": OLD}, files()


full = f"cannot write '{output}': No space left on device"
for file_system in ([], [faults.no_nameless_files]):
    assert check_replaced(*file_system).returncode == 0
    for call in ("fdatasync", "rename"):
        check_kept(attempt(*file_system, faults.disk_full_at(call)), 1, full)

try:
    os.close(os.open(folder, os.O_TMPFILE | os.O_WRONLY))
except OSError:
    pass
else:
    check_kept(attempt(faults.disk_full_at("linkat")), 1, full)
    for call in ("fdatasync", "linkat"):
        check_kept(attempt(faults.killed_at(call)), -signal.SIGSYS)

# Killed at the last moment, it leaves a draft, but that is whole.
assert attempt(faults.killed_at("rename")).returncode == -signal.SIGSYS
(draft,) = (data for name, data in files().items() if name.endswith(".tmp"))
assert output.read_bytes() == OLD and len(draft) > 200

with open("/dev/full", "w") as no_room:
    for nowhere in (faults.closed_pipe(), no_room):
        assert check_replaced(stderr=nowhere).returncode == 0
        done = check_replaced(stdout=nowhere)
        # Only tbrun prints there, and a reader that has left needs no message.
        prints = sys.argv[1] == "tbrun"
        complains = "cannot write standard output: No space left" in done.stderr
        assert done.returncode == (1 if prints else 0), done
        assert complains == (prints and nowhere is no_room), done

longest = folder / ("n" * 255)
assert attempt(path=longest).returncode == 0 and longest.exists()

link = pathlib.Path("link")
link.unlink(missing_ok=True)
link.symlink_to(folder / "new")
assert attempt(path=link).returncode == 0
assert link.is_symlink() and sorted(files()) == ["new", "output"]

with open("log", "w+b") as log:
    log.write(OLD)
    log.flush()
    assert attempt(path="/dev/stdout", stdout=log).returncode == 0
logged = pathlib.Path("log").read_bytes()
assert logged.startswith(OLD) and len(logged) > 200
