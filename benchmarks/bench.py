"""Times Sluice beside its peers. Start it with benchmarks/run."""

import argparse

import interfaces_suite
import main_suite
import memory_suite
import variants_suite

SUITES = {"main": (main_suite, 2000), "variants": (variants_suite, 500), "interfaces": (interfaces_suite, 500), "memory": (memory_suite, 1000)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="?", default="main", choices=SUITES)
    parser.add_argument("--mb", type=int, help="size of each input")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many runs is reported")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", default=[], help="run only the workloads with these names")
    options = parser.parse_args()
    suite, default_size = SUITES[options.suite]
    options.mb = options.mb or default_size
    suite.run(options)
