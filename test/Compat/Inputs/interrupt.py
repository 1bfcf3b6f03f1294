"""Usage: interrupt.py LINE COMMAND... Sends Ctrl-C once the command prints LINE.

Passes the output and the exit status on.
"""

import signal
import subprocess
import sys

with subprocess.Popen(sys.argv[2:], stdout=subprocess.PIPE, text=True) as child:
    assert child.stdout
    for line in child.stdout:
        sys.stdout.write(line)
        if line.strip() == sys.argv[1]:
            child.send_signal(signal.SIGINT)
sys.exit(child.returncode)
