import signal
import sys
from argparse import ArgumentParser, FileType

from benchmarks import drill
from benchmarks.drill.running import FAULTS, LONGEST_WAIT, Drill

parser = ArgumentParser("python -m benchmarks.drill", description=drill.__doc__)
parser.add_argument("--only", nargs="+", choices=FAULTS, default=FAULTS)
parser.add_argument("--longest-wait", type=float, default=LONGEST_WAIT, metavar="SECONDS")
parser.add_argument("--log", type=FileType("w"), metavar="FILE", help="for the site's own log")
options = parser.parse_args()

signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that its servers are stopped too.
done = Drill(options.longest_wait).run(options.only)
print(done)
if options.log:
    options.log.write(done.log)
sys.exit(bool(done.problems))
