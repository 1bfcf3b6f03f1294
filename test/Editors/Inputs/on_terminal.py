"""on_terminal.py COMMAND...: prints what the command writes to a terminal, escaped."""

import os
import subprocess
import sys

screen, terminal = os.openpty()
subprocess.run(sys.argv[1:], stdout=terminal, stderr=terminal, timeout=60)
os.close(terminal)
shown = b""
try:
    while piece := os.read(screen, 4096):
        shown += piece
except OSError:
    pass  # Linux ends a terminal's output with EIO.
print(shown)
