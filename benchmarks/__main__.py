"""Runs benchmarks, and rewrites their parts of docs/figures.md."""

import argparse
import logging
import os
import sys
import time
from collections.abc import Sequence

from benchmarks import HOME, Missing, databases, isolation, page, scale

AT_EACH_SIZE = {"serving", "pages", "rounds"}
ON_POSTGRESQL = AT_EACH_SIZE | {
    *("label_studio", "drill", "key_press", "scoring"),
    *("imports", "live_import", "learner_speed"),
}

logger = logging.getLogger("benchmarks")


def parse_arguments() -> argparse.Namespace:
    known = page.names()
    groups = {
        "speed": [name for name in known if name in ON_POSTGRESQL],
        "learning": [name for name in known if name not in ON_POSTGRESQL],
    }
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join([*groups, *known]))
    parser.add_argument("--sizes", nargs="+", type=int, default=scale.SIZES, metavar="TASKS")
    parser.add_argument("--print", action="store_true", help="print, and leave the page alone")
    parser.add_argument(
        "--prepare", action="store_true", help="only build the databases winnow_figures_TASKS"
    )
    options = parser.parse_args()
    options.names = [each for name in options.names or known for each in groups.get(name, [name])]
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"there is no benchmark called {unknown[0]}")
    if options.prepare and not has_postgresql():
        parser.error("--prepare needs DATABASE_URL to name the PostgreSQL server that keeps them")
    return options


def has_postgresql() -> bool:
    return os.environ.get("DATABASE_URL", "").startswith("postgres")


def measure(name: str, sizes: Sequence[int]) -> str:
    if name in AT_EACH_SIZE:
        return scale.tables(name, sizes)
    if name in ON_POSTGRESQL:
        with databases.scratch() as database:
            return isolation.call(f"{name}:tables", database=database)
    return isolation.call(f"{name}:tables")


def run(name: str, options: argparse.Namespace) -> bool:
    logger.info("Running %s", name)
    start = time.monotonic()
    try:
        tables = measure(name, options.sizes)
    except Missing as lack:
        logger.error("%s was not run. %s", name, lack)
        return False
    except (Exception, SystemExit):
        logger.exception("%s failed", name)
        return False
    print(tables, end="\n\n", flush=True)
    if not options.print:
        page.rewrite(name, tables)
    logger.info("%s took %.0f s", name, time.monotonic() - start)
    return True


def main() -> None:
    options = parse_arguments()
    logging.basicConfig(format="%(message)s", force=True)
    logger.setLevel(logging.INFO)
    os.chdir(page.PAGE.parents[1])
    if options.prepare:
        for size in options.sizes:
            print(scale.template(size))
    elif ON_POSTGRESQL.intersection(options.names) and not has_postgresql():
        again = [sys.executable, "-m", "benchmarks", *sys.argv[1:]]
        HOME.cleanup()
        os.execv(".ci/with-servers", ["with-servers", *again])
    elif failed := [name for name in options.names if not run(name, options)]:
        sys.exit(f"Not regenerated: {', '.join(failed)}")


if __name__ == "__main__":
    main()
