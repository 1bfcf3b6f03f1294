"""Runs a command while the kernel fails one of its system calls, or kills it there.

That works for root too, and strikes at the same point every time.
"""

import ctypes
import errno
import os
import platform
import resource
import struct
import subprocess

NUMBERS = {
    "x86_64": {"fdatasync": [75], "linkat": [265], "rename": [82, 264, 316]},
    "aarch64": {"fdatasync": [83], "linkat": [37], "rename": [38, 276]},
}[platform.machine()]
OPENAT = {"x86_64": 257, "aarch64": 56}[platform.machine()]

# Instructions of a seccomp filter, and its verdicts.
LOAD, IF_EQUAL, IF_ANY_BIT, RETURN = 0x20, 0x15, 0x45, 0x06
KILL, FAIL, ALLOW = 0x80000000, 0x50000, 0x7FFF0000
NUMBER, THIRD_ARGUMENT = 0, 32


def install(*steps):
    steps = [(LOAD, 0, 0, NUMBER), *steps, (RETURN, 0, 0, ALLOW)]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *s) for s in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    prctl, word = ctypes.CDLL(None).prctl, ctypes.c_ulong
    no_new_privileges, set_seccomp, with_filter = 38, 22, 2
    assert prctl(no_new_privileges, word(1), word(0), word(0), word(0)) == 0
    assert prctl(set_seccomp, word(with_filter), program) == 0


def at(call, verdict):
    def apply():
        for number in NUMBERS[call]:
            install((IF_EQUAL, 0, 1, number), (RETURN, 0, 0, verdict))

    return apply


def disk_full_at(call):
    return at(call, FAIL | errno.ENOSPC)


def killed_at(call):
    return at(call, KILL)


def no_nameless_files():
    """As on NFS."""
    install(
        (IF_EQUAL, 0, 3, OPENAT),
        (LOAD, 0, 0, THIRD_ARGUMENT),
        (IF_ANY_BIT, 0, 1, os.O_TMPFILE & ~os.O_DIRECTORY),
        (RETURN, 0, 0, FAIL | errno.EOPNOTSUPP),
    )


def files_up_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def run(command, *faults, **options):
    def prepare():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for fault in faults:
            fault()

    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    options.update(preexec_fn=prepare, text=True, timeout=300)
    return subprocess.run(command, **options)


def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return writer
