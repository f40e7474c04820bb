"""What users do with a feed after converting, through the command, the functions' handlers and the Java API.

Every step is a new process. The handlers run under `sluice invoke` on a folder, and the API in a JVM without flags.
The steps that need a database run if --database is a PostgreSQL JDBC URL. They replace its schema sluice_benchmark.
"""

import csv
import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import inputs
from measure import FEEDS, LAUNCHER, WORK, api_call, files_of, process, progress, table, warm_up

SCRATCH = WORK / "operations"
LAKE, INBOX, PRINTED, FIXED = (SCRATCH / name for name in ("lake", "inbox", "printed", "fixed.csv"))
INTERFACES = ("command", "function", "api")
QUANTITY = 3
SMALL_FILES = 1000
REPAIRS = 100


@dataclass(frozen=True)
class Step:
    """The arguments of the command, a handler with its event, and the arguments of ApiCall.java."""

    name: str
    command: list
    function: tuple | None
    api: list | None
    # The JDBC URL that the stage function finds in its environment.
    metadata: str = ""


def too_large(row: list) -> list:
    """Gives one row in a thousand a quantity that needs a wider type, so that there is something to repair and to evolve."""
    if row[0].endswith("000"):
        row[QUANTITY] = "3000000000"
    return row


def sales_steps(source: Path, output: str, database: str | None) -> list:
    feed = ["--feed", "sales"]
    run = [["run", source, *feed], ("extract", {"bucket": "inbox", "prefix": "sales/"}), ["run", source]]
    steps = [
        Step("run", *run),
        Step("run again", *run),
        Step("status", ["status"], ("status", {}), ["status"]),
        Step("rejects", ["rejects", *feed], None, ["rejects"]),
        Step("repair", ["repair", FIXED, *feed], None, ["repair", FIXED]),
        Step("evolve", ["evolve", *feed], None, ["evolve"]),
        Step("evolve --apply", ["evolve", "--apply", *feed], None, ["apply"]),
    ]
    if output == "iceberg":
        steps.append(Step("compact", ["compact", *feed], ("commit", {}), ["compact"]))
    if database:
        load = [["load", *feed, "--to", database], ("stage", {"feed": "sales"}), ["load", database], database]
        metadata = staging_metadata(database)
        stage = Step("stage", ["stage", "--metadata", metadata], ("stage", {"extractions": []}), ["stage", metadata], metadata)
        steps += [Step("load", *load), Step("load again", *load), stage]
    return steps


def staging_metadata(database: str) -> str:
    """One extraction, from the table that was loaded to a Parquet file."""
    script = WORK / "staging.sql"
    quoted = database.replace("'", "''")
    script.write_text(f"""runscript from 'classpath:/dev/sluice/staging/metadata.sql';
        insert into staging_connections values ('db', '{quoted}', null), ('files', '{SCRATCH}/staged', null);
        insert into staging_extractions values (1, 'db', null, 'sales', 'files', null, 'sales.parquet');""")
    return f"jdbc:h2:mem:;INIT=RUNSCRIPT FROM '{script}'"


def deliver(source: Path, feed: str, settings: str) -> Path:
    """Starts a new lake, and gives the folder of the feed's files."""
    shutil.rmtree(SCRATCH, ignore_errors=True)
    for folder in (LAKE / "feeds", INBOX / feed):
        folder.mkdir(parents=True)
    (LAKE / "feeds" / f"{feed}.yaml").write_text(settings)
    for file in files_of(source):
        (INBOX / feed / file.name).hardlink_to(file)
    return INBOX / feed


def mend(export: str) -> None:
    """Edits some of the rejects, and leaves the rest for evolve."""
    rows = list(csv.DictReader(export.splitlines()))
    with FIXED.open("w", newline="") as text:
        writer = csv.DictWriter(text, rows[0])
        writer.writeheader()
        writer.writerows(row | {"value": "30"} for row in rows[: 2 * REPAIRS : 2])


def take(step: Step, interface: str, feed: str, source: Path) -> float | None:
    """Gives the wall time, or None if the interface lacks this step, which the command then takes."""
    offered = getattr(step, interface)
    if offered and interface == "function":
        handler, event = offered
        (SCRATCH / "event.json").write_text(json.dumps(event))
        words = [LAUNCHER, "invoke", handler, SCRATCH / "event.json", "--out", LAKE, *([] if handler == "stage" else ["--inbox", INBOX])]
    elif offered and interface == "api":
        words = [*api_call(), LAKE, feed, *offered]
    else:
        words = [LAUNCHER, *step.command, "--out", LAKE]
    done = process(words, source, PRINTED, {"SLUICE_METADATA_URL": step.metadata}, statuses=(0, 3))
    if step.name == "rejects":
        mend(done.printed)
    return done.wall if offered else None


def sales(source: Path, output: str, database: str | None) -> list:
    times = {}
    for interface in INTERFACES:
        folder = deliver(source, "sales", (FEEDS / "sales.yaml").read_text() + f"output: {{format: {output}}}\nload: {{}}\n")
        if database:
            subprocess.run([*api_call(), LAKE, "", "reset-schema", database], check=True)
        for step in sales_steps(folder, output, database):
            times.setdefault(step.name, []).append(take(step, interface, "sales", folder))
    return [[name, *walls] for name, walls in times.items()]


def split(source: Path) -> list:
    walls = []
    for interface in INTERFACES:
        file = deliver(source, "orders", "split: {batchJobs: true, branches: {queue: orders}}\n") / source.name
        event = {"bucket": "inbox", "key": f"orders/{source.name}"}
        walls.append(take(Step("split", ["split", file, "--feed", "orders"], ("split", event), ["split", file]), interface, "orders", file))
    return [["split", *walls]]


def run(options) -> None:
    warm_up()
    database = options.database and options.database + ("&" if "?" in options.database else "?") + "currentSchema=sluice_benchmark"
    large = inputs.resaved(inputs.workload("sales.csv", options.mb, options.seed), "too-large.csv", too_large)
    orders = inputs.workload("orders.xml", options.mb, options.seed)
    cases = {
        "parquet": lambda: sales(large, "parquet", database),
        "iceberg-gzip": lambda: sales(inputs.gzipped(large), "iceberg", database),
        "parquet-files": lambda: sales(inputs.small_files(large, SMALL_FILES, 200), "parquet", database),
        "iceberg-files": lambda: sales(inputs.small_files(large, SMALL_FILES, 200), "iceberg", database),
        "split": lambda: split(orders),
        "split-gzip": lambda: split(inputs.gzipped(orders)),
    }
    rows = []
    for name in options.only or cases:
        for row in cases[name]():
            rows.append([name, *("" if cell is None else cell for cell in row)])
            progress(rows[-1])
    table(["Case", "Step", "Command: wall s", "Function: wall s", "Java API: wall s"], rows)
