"""XML workloads, rewritten so that their markup is hard or impossible to replay. Use --baseline to compare another build."""

import random
import re
from functools import partial
from itertools import count
from pathlib import Path

import inputs
from measure import FEEDS, in_turns, progress, sluice, table, warm_up

# This much is rewritten, and then repeated.
REWRITTEN_MB = 40


def spaced(records: bytes) -> bytes:
    draw = random.Random(1)
    spaces = [bytes(draw.choices(b" \t", k=draw.randint(1, 16))) for _ in range(50_000)]
    return re.sub(b">", lambda _: draw.choice(spaces) + b">", records)


def new_prefixes(records: bytes) -> bytes:
    numbers = count()
    return re.sub(b"<(order|row) ", lambda tag: b'%sxmlns:n%d="urn:example:unused" ' % (tag[0], next(numbers)), records)


def shuffled_attributes(records: bytes) -> bytes:
    draw = random.Random(1)

    def shuffled(row: re.Match) -> bytes:
        attributes = re.findall(rb' \w+="[^"]*"', row[0])
        return b"<row" + b"".join(draw.sample(attributes, len(attributes))) + b" />"

    return re.sub(rb"<row .*/>", shuffled, records)


# The workload, what its DTD declares, and how its records change. The last three defeat the replay.
CASES = {
    "spacing": ("orders", b"", spaced),
    "comments": ("orders", b"", lambda records: records.replace(b"<placed>", b"<!-- checked --><placed>")),
    "dtd": ("orders", b'<!ENTITY and "and"><!ATTLIST order status NMTOKEN "OPEN">', lambda records: records.replace(b"&amp;", b"&and;")),
    "shuffled-attributes": ("posts", b"", shuffled_attributes),
    "new-prefixes": ("orders", b"", new_prefixes),
    "markup-entity": ("orders", b'<!ENTITY city "<city>Leeds</city>">', partial(re.sub, b"<city>[^<]*</city>", b"&city;")),
    "new-prefixes-in-rows": ("posts", b"", new_prefixes),
}


def rewritten(name: str, mb: int, seed: int) -> Path:
    workload, declarations, change = CASES[name]

    def write(path: Path) -> None:
        text = inputs.workload(f"{workload}.xml", min(mb, REWRITTEN_MB), seed).read_bytes()
        root, first, end = text.index(b"<" + workload.encode()), text.index(b"  <"), text.rindex(b"</")
        doctype = b"<!DOCTYPE orders [%s]>\n" % declarations if declarations else b""
        inputs.repeated(path, text[:root] + doctype + text[root:first], change(text[first:end]), text[end:], mb)

    return inputs.made(f"{mb}-{seed}/{workload}-{name}.xml", write)


def run(options) -> None:
    warm_up()
    if options.baseline:
        warm_up(options.baseline)
    rows = []
    for name in options.only or CASES:
        convert = partial(sluice, rewritten(name, options.mb, options.seed), FEEDS / f"{CASES[name][0]}.yaml")
        contenders = {"sluice": convert}
        if options.baseline:
            contenders["baseline"] = partial(convert, name="sluice-baseline", program=(options.baseline,))
        runs = in_turns(contenders, options.runs)
        ours, other = runs["sluice"], runs.get("baseline")
        rows.append([name, ours.wall, ours.cpu, *([ours.wall / other.wall, ours.cpu / other.cpu] if other else ["", ""])])
        progress(rows[-1])
    table([f"Case, {options.mb} MB", "Wall s", "CPU s", "Wall / baseline's", "CPU / baseline's"], rows)
