"""Runs Sluice and the peers as processes, and measures them."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
WORK = Path(os.environ["SLUICE_BENCH_DIR"])
FEEDS = HERE / "feeds"
NODE_MODULES = WORK / "chdb" / "node_modules"
LAUNCHER = HERE.parent / "sluice"
JAVA = str(Path(os.environ["JAVA_HOME"], "bin", "java")) if "JAVA_HOME" in os.environ else "java"
# A peer slower than this is run once.
SLOW_SECONDS = 30


@dataclass(frozen=True)
class Run:
    wall: float
    cpu: float
    peak_mb: float
    out: Path
    printed: str

    @property
    def output_mb(self) -> float:
        return sum(file.stat().st_size for file in self.out.rglob("*") if file.is_file()) / 1e6


def sql(query: str) -> list:
    """Runs in a process of its own, since a contender's peak memory starts at that of the process that starts it."""
    with ProcessPoolExecutor(1) as child:
        return child.submit(queried, query).result()


def queried(query: str) -> list:
    import duckdb  # Imported here, so that the suites without peers need only Python.

    with duckdb.connect(config={"autoinstall_known_extensions": False}) as db:
        return db.execute(query).fetchall()


def files_of(source: Path) -> list:
    return list(source.iterdir()) if source.is_dir() else [source]


def read_through(source: Path) -> None:
    """Brings an input into the page cache, so that no contender waits for the disk."""
    for path in files_of(source):
        with path.open("rb", buffering=0) as file:
            while file.read(1 << 20):
                pass


def process(command: list, source: Path, out: Path, environment: dict | None = None, statuses: tuple = (0,)) -> Run:
    """Times a whole process that writes into an empty folder."""
    shutil.rmtree(out, ignore_errors=True)
    os.sync()
    read_through(source)
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        child = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log, env=os.environ | (environment or {}))
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        log.seek(0)
        printed = log.read()
    if os.waitstatus_to_exitcode(status) not in statuses:
        sys.exit(f"{command[:3]} failed:\n{printed[-3000:]}")
    return Run(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, out, printed)


def sluice(source: Path, feed: Path | None, *options: str, name: str = "sluice", java_options: str = "", program: tuple = (LAUNCHER,)) -> Run:
    """The whole command, JVM start included."""
    out = WORK / "out" / name
    command = [*program, "run", source, "--out", out, *(["--feed", feed] if feed else []), *options]
    return process(command, source, out, {"JAVA_OPTS": java_options} if java_options else None, statuses=(0, 3))


@cache
def api_call() -> list:
    """The command that starts ApiCall.java, in a JVM with none of the launcher's flags."""
    built = HERE.parent / "cli/target"
    path = os.pathsep.join(map(str, [WORK / "classes", built / "lib/*", built / "sluice.jar"]))
    subprocess.run([JAVA + "c", "-proc:none", "-cp", path, "-d", WORK / "classes", HERE / "ApiCall.java"], check=True)
    return [JAVA, "-cp", path, "ApiCall"]


def peer(name: str, source: Path, variant: str = "plain") -> Run:
    """A peer's own account of its conversion, which leaves out its start and imports."""
    out = WORK / "out" / name
    if name in ("spark", "cobrix"):
        opens = [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "sun.nio.ch", "sun.util.calendar")]
        jars = spark_class_path() + (os.pathsep + os.environ["SLUICE_BENCH_COBRIX"] if name == "cobrix" else "")
        command = [JAVA, *opens, "-Xmx8g", "-cp", jars, HERE / "SparkPeer.java", source, out, variant]
    elif name == "clickhouse":
        if not NODE_MODULES.exists():
            subprocess.run(["npm", "install", "--silent", "--prefix", NODE_MODULES.parent, "chdb@3.4.0"], check=True)
        command = ["node", HERE / "clickhouse_peer.js", source, out, variant]
    else:
        command = [sys.executable, "-B", HERE / "peers.py", name, source, out, variant]
    run = process(command, source, out, {"SPARK_LOCAL_IP": "127.0.0.1", "NODE_PATH": str(NODE_MODULES)})
    wall, cpu = re.search(r"wall ([\d.]+) cpu ([\d.]+)", run.printed).groups()
    return replace(run, wall=float(wall), cpu=float(cpu))


def spark_class_path() -> str:
    listing = WORK / "spark.classpath"
    if not listing.exists():
        subprocess.run(["mvn", "-B", "-q", "-f", HERE / "spark/pom.xml", "dependency:build-classpath", f"-Dmdep.outputFile={listing}"], check=True)
    return listing.read_text()


def in_turns(contenders: dict, runs: int) -> dict:
    """Runs the contenders in turn, so that each meets the same machine, and gives each one's median run.

    Every second round is in reverse order, since a run's time depends on the memory that the run before it has freed.
    """
    results = {name: [] for name in contenders}
    for turn in range(runs):
        for name, start in list(contenders.items())[:: -1 if turn % 2 else 1]:
            if not results[name] or results[name][0].wall < SLOW_SECONDS:
                results[name].append(start())
    return {name: sorted(done, key=lambda run: run.wall)[len(done) // 2] for name, done in results.items()}


def feed_with(feed: Path, settings: str) -> Path:
    """A copy of a feed with more settings."""
    copy = WORK / "feeds" / str(abs(hash(settings))) / feed.name
    shutil.copytree(feed.parent, copy.parent, dirs_exist_ok=True)
    copy.write_text(feed.read_text() + settings + "\n")
    return copy


def warm_up(launcher: Path = LAUNCHER) -> None:
    """Lets the launcher build, and make its class archive, before anything is timed."""
    for _ in range(2):
        sluice(HERE.parent / "examples/orders.xml", None, "--xsd", HERE.parent / "examples/orders.xsd", program=(launcher,))


def line(row: list) -> str:
    return "| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row) + " |"


def progress(row: list) -> None:
    """Shows a row of a table that takes minutes to finish."""
    print(line(row), file=sys.stderr, flush=True)


def table(header: list, rows: list) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print(line(row))
    print(flush=True)
