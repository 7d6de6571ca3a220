"""Runs a command and prints its peak memory in MB: python tests/memory.py COMMAND...

A child starts with its parent's peak, so the parent has to be this small.
"""

import resource
import subprocess
import sys

if __name__ == "__main__":
    subprocess.run(sys.argv[1:], check=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(round(peak / (1e6 if sys.platform == "darwin" else 1e3)))
