"""EBCDIC files, read by their copybooks: records of one length, and records with RDW and OCCURS DEPENDING ON.

The first is also read by local Spark with a decoder that is written by hand for its layout. That is not Cobrix. It is a
lower bound for readers that give Spark a row for each record, since it interprets no copybook and validates nothing.

Cobrix takes part if SLUICE_BENCH_COBRIX is the class path of its jars, built for the Spark in spark/pom.xml.
"""

import os
import random
import subprocess
import sys
from functools import partial
from pathlib import Path

import inputs
from measure import FEEDS, LAUNCHER, WORK, feed_with, in_turns, peer, sluice, sql, table, warm_up

# A file repeats this many MB of distinct records, which is more than a Parquet dictionary holds.
DISTINCT_MB = 20
CITIES = ["Leeds", "Lyon", "Porto", "Rotterdam", "Turin", "Uppsala"]
WORDS = "rent power salary refund fee spring steel oak blue large north service order transfer".split()


def packed(number: int, size: int, sign: str = "C") -> bytes:
    return bytes.fromhex(f"{abs(number):0{2 * size - 1}d}{'D' if number < 0 else sign}")


def text(value: str) -> bytes:
    return value.encode("cp037")


def day(draw) -> str:
    return f"2026{draw.randint(1, 12):02}{draw.randint(1, 28):02}"


def posting(draw, number: int) -> tuple:
    """A record, its rows, and the sum of their amounts in cents."""
    cents = draw.randrange(-10**6, 10**6)
    narrative = " ".join(draw.choices(WORDS, k=draw.randint(1, 4)))
    record = (
        packed(number, 6, "F") + draw.randrange(10**9).to_bytes(4, "big") + text(day(draw) + draw.choice(["EUR", "GBP", "USD"]))
        + packed(cents, 7) + packed(draw.randrange(10**10), 7) + text(f"{draw.randrange(10**5):06}") + bytes([0xC0 + draw.randrange(10)])
        + text(f"{draw.choice(CITIES):12}Customer {draw.randrange(10**6):<17}{narrative:40}")
    )
    return record, 1, cents


def invoice(draw, number: int) -> tuple:
    prices = [draw.randrange(10**5) for _ in range(draw.randint(1, 8))]
    record = packed(number, 6, "F") + text(f"{day(draw)}Customer {draw.randrange(10**6):<17}{draw.choice(CITIES):12}") + len(prices).to_bytes(2, "big")
    for price in prices:
        record += text(f"SKU-{draw.randrange(50_000):06}") + draw.randint(1, 99).to_bytes(2, "big") + packed(price, 5) + text(f"{' '.join(draw.choices(WORDS, k=2)):20}")
    return (len(record) + 4).to_bytes(2, "big") + bytes(2) + record, len(prices), sum(prices)


POSTING = "POSTING_ID, ACCOUNT_NO, BOOKED, CURRENCY_CODE, AMOUNT as money, BALANCE, RATE, BRANCH, PAYEE, NARRATIVE"
INVOICE = "INVOICE_ID, ISSUED, CUSTOMER, CITY, ITEM_COUNT, SKU, QUANTITY, PRICE as money, TITLE_TEXT"
# Each workload's records, and the queries that give the same rows from Sluice's output and from Spark's.
WORKLOADS = {
    "postings": (posting, f"select {POSTING} from '{{out}}/tables/*/*/*.parquet'", f"select {POSTING} from '{{out}}/record/*.parquet'"),
    "invoices": (
        invoice,
        f"select {INVOICE} from '{{out}}/tables/*/INVOICE/*.parquet' r join '{{out}}/tables/*/ITEM/*.parquet' i on i._parent_id = r._id",
        f"select {INVOICE} from '{{out}}/record/*.parquet' join '{{out}}/item/*.parquet' using (key)",
    ),
}


def generated(name: str, mb: int, seed: int) -> tuple:
    """The input, and the number of rows and sum of cents that it holds."""
    draw = random.Random(seed)
    block, rows, cents = bytearray(), 0, 0
    while len(block) < min(mb, DISTINCT_MB) * 1e6:
        record, more_rows, more_cents = WORKLOADS[name][0](draw, rows + 1)
        block += record
        rows, cents = rows + more_rows, cents + more_cents
    source = inputs.made(f"{mb}-{seed}/{name}.dat", lambda path: inputs.repeated(path, b"", bytes(block), b"", mb))
    copies = source.stat().st_size // len(block)
    return source, (rows * copies, cents * copies)


def imported(name: str, source: Path) -> Path:
    """The feed that `sluice import` makes from a workload's copybook."""
    folder = WORK / "imported"
    subprocess.run([LAUNCHER, "import", FEEDS / f"{name}.cpy", "--sample", source, "--out", folder, "--force"], check=True, stdout=subprocess.DEVNULL)
    return folder / f"{name}.yaml"


def check(name: str, runs: dict, expected: tuple) -> None:
    _, ours, theirs = WORKLOADS[name]
    digests = {
        contender: sql(
            "select count(*), sum(money * 100)::hugeint, sum(hash(concat_ws('|', *columns(*))))"
            f" from ({(ours if contender.startswith('sluice') else theirs).format(out=run.out)})"
        )[0]
        for contender, run in runs.items()
    }
    if len(set(digests.values())) > 1 or digests["sluice"][:2] != expected:
        sys.exit(f"{name}: the rows differ: {digests}, expected {expected}")


def run(options) -> None:
    warm_up()
    cobrix = "SLUICE_BENCH_COBRIX" in os.environ
    if not cobrix:
        print("Cobrix is left out, since SLUICE_BENCH_COBRIX is not set.\n")
    for name in options.only or WORKLOADS:
        source, expected = generated(name, options.mb, options.seed)
        feed = feed_with(imported(name, source), "output: {compression: snappy}")
        contenders = {
            "sluice": partial(sluice, source, feed),
            "sluice-256-MB-heap": partial(sluice, source, feed, name="sluice-small", java_options="-Xmx256m"),
        }
        if name == "postings":
            contenders["spark-lower-bound"] = partial(peer, "spark", source, name)
        if cobrix:
            contenders["cobrix"] = partial(peer, "cobrix", source, str(FEEDS / f"{name}.cpy"))
        runs = in_turns(contenders, options.runs)
        check(name, runs, expected)
        table(
            [f"{name}, {options.mb} MB", "Wall s", "CPU s", "Peak MB", "Output MB", "Wall / Sluice's"],
            [[each, run.wall, run.cpu, round(run.peak_mb), round(run.output_mb), run.wall / runs["sluice"].wall] for each, run in runs.items()],
        )
