"""Each kind of file through the command, through the Java API, and through the packaged function and S3."""

import subprocess

import excel_suite
import inputs
import json_suite
import mainframe_suite
from measure import FEEDS, HERE, WORK, api_call
from variants_suite import Variant, variants

MAVEN = ["mvn", "-B", "-q", "verify", "-Dquick", "-Dsurefire.failIfNoSpecifiedTests=false", "-Ds3.heap=16g"]


def other_formats(mb: int, seed: int) -> dict:
    def json(name: str) -> Variant:
        return Variant(lambda: json_suite.workload(name, mb, seed), lambda: FEEDS / json_suite.WORKLOADS[name][1])

    def gzipped(plain: Variant) -> Variant:
        return Variant(lambda: inputs.gzipped(plain.source()), plain.feed)

    def records():
        return mainframe_suite.generated("invoices", mb, seed)[0]

    copybook = Variant(records, lambda: mainframe_suite.imported("invoices", records()))
    return {
        "json-lines": json("sales.jsonl"),
        "json-nested": json("baskets.jsonl"),
        "json-nested-gzip": gzipped(json("baskets.jsonl")),
        "workbook": Variant(lambda: excel_suite.workload(mb, seed), lambda: FEEDS / "sales.yaml"),
        "copybook": copybook,
        "copybook-gzip": gzipped(copybook),
    }


def run(options) -> None:
    lines = []
    for name, variant in (variants(options.mb, options.seed) | other_formats(options.mb, options.seed)).items():
        if name in options.only or not options.only and not name.endswith("-files"):
            lines.append("\t".join(map(str, filter(None, [name, variant.source(), variant.feed()]))))
    listing, api = WORK / "workloads.tsv", WORK / "api-call.txt"
    listing.write_text("\n".join(lines))
    api.write_text("\n".join(api_call()))
    settings = [f"-Dworkloads={listing}", f"-DapiCall={api}", f"-Druns={options.runs}"]
    subprocess.run([*MAVEN, "-Dtest=InterfacesBenchmark", *settings], cwd=HERE.parent, check=True)
