"""Times Sluice beside its peers. Start it with benchmarks/run."""

import argparse
from pathlib import Path

import excel_suite
import flags_suite
import iceberg_suite
import interfaces_suite
import irregular_suite
import json_suite
import main_suite
import mainframe_suite
import memory_suite
import operations_suite
import shapes_suite
import variants_suite

# Each suite, with its default input size in MB and number of runs.
SUITES = {
    "main": (main_suite, 2000, 3),
    "variants": (variants_suite, 500, 3),
    "shapes": (shapes_suite, 1000, 3),
    "irregular": (irregular_suite, 500, 3),
    "interfaces": (interfaces_suite, 500, 3),
    "operations": (operations_suite, 500, 1),
    "json": (json_suite, 1000, 3),
    "excel": (excel_suite, 1000, 3),
    "mainframe": (mainframe_suite, 1000, 3),
    "memory": (memory_suite, 1000, 3),
    "iceberg": (iceberg_suite, 2000, 3),
    "flags": (flags_suite, 100, 4),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("suite", nargs="?", default="main", choices=SUITES)
    parser.add_argument("--mb", type=int, help="size of each input")
    parser.add_argument("--runs", type=int, help="the median of this many runs is reported")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", default=[], help="run only the workloads with these names")
    parser.add_argument("--baseline", type=Path, help="main and irregular: the sluice launcher of another build, to time in the same rounds")
    parser.add_argument("--no-peers", dest="peers", action="store_false", help="main: time Sluice alone, and do not compare rows")
    parser.add_argument("--database", metavar="JDBC_URL", help="operations: the PostgreSQL database to load into")
    options = parser.parse_args()
    if options.baseline and options.suite not in ("main", "irregular"):
        parser.error("--baseline is for the main and irregular suites")
    if not options.peers and options.suite != "main":
        parser.error("--no-peers is for the main suite")
    options.baseline = options.baseline and options.baseline.resolve(strict=True)
    suite, default_size, default_runs = SUITES[options.suite]
    options.mb = options.mb or default_size
    options.runs = options.runs or default_runs
    suite.run(options)
