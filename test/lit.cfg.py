"""Runs the text tests. docs/testing.md lists the substitutions and features."""

import os
import platform
import shutil
import subprocess
import sys

sys.path.append(os.path.join(os.path.dirname(__file__), "Inputs"))
from formats import TextTest  # noqa: E402

config.name = "tbc"
config.test_format = TextTest(execute_external=False)
config.suffixes = [".tb", ".cfg", ".test"]
config.excludes = ["Inputs", "Unit", "lit.local.cfg"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "test")

# conda-forge keeps FileCheck and its like in libexec.
llvm_tools = [config.llvm_bin, f"{os.path.dirname(config.llvm_bin)}/libexec/llvm"]
path = os.pathsep.join([f"{config.build_dir}/bin", *llvm_tools, os.environ["PATH"]])
config.environment["PATH"] = path
config.environment["TB_CACHE_DIR"] = os.path.join(config.test_exec_root, "cache")

config.substitutions += [
    ("%{root}", os.path.dirname(config.test_source_root)),
    ("%{build}", config.build_dir),
    ("%{python}", sys.executable),
    # The CPU level that every host of this kind can run.
    ("%{cpu}", platform.machine().replace("_", "-")),
    # Exit statuses are part of the interface, and `not` accepts any failure.
    ("%{exits}", f"sh {config.test_source_root}/Inputs/exits.sh"),
]

data = os.environ.get("TB_DATA_DIR", "")
if os.path.isdir(data):
    config.available_features.add("data")
    config.substitutions.append(("%{data}", os.path.abspath(data)))

if os.path.exists(f"{config.build_dir}/lib/libtbsim.so"):
    config.available_features.add("simulator")

plugins = [f"{config.build_dir}/lib/libtb{name}.so" for name in ("mpi", "fabric")]
if all(map(os.path.exists, plugins)) and shutil.which("mpirun", path=path):
    config.available_features.add("cluster")
    root = os.path.dirname(config.test_source_root)
    config.substitutions.append(("%{mpirun}", f"{root}/utils/loopback-mpirun"))
config.environment["FI_TCP_IFACE"] = "lo"

# Containers often forbid a mount namespace.
mount = "unshare --map-root-user --mount mount -t tmpfs none /tmp".split()
if shutil.which("unshare") and not subprocess.call(mount, stderr=subprocess.DEVNULL):
    config.available_features.add("mounts")

# utils/sanitize says so. Sanitizers need far more memory, and libraries of their own.
if "sanitized" in lit_config.params:
    config.available_features.add("sanitized")

config.available_features.add(platform.machine())
for program in ["chromium", "hipcc", "ptxas", "likwid-bench", "vim", "emacs"]:
    if shutil.which(program, path=path):
        config.available_features.add(program)
