"""Every variant that is one file, through the command and through the packaged function and S3."""

import subprocess

from measure import HERE, WORK
from variants_suite import variants

MAVEN = ["mvn", "-B", "-q", "verify", "-Dquick", "-Dsurefire.failIfNoSpecifiedTests=false", "-Ds3.heap=16g"]


def run(options) -> None:
    lines = []
    for name, variant in variants(options.mb, options.seed).items():
        if name in options.only or not options.only and not name.endswith("-files"):
            lines.append("\t".join(map(str, filter(None, [name, variant.source(), variant.feed()]))))
    listing = WORK / "workloads.tsv"
    listing.write_text("\n".join(lines))
    subprocess.run([*MAVEN, "-Dtest=InterfacesBenchmark", f"-Dworkloads={listing}", f"-Druns={options.runs}"], cwd=HERE.parent, check=True)
