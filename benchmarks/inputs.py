"""Makes the benchmarks' inputs, once each."""

import csv
import gzip
import os
import random
import shutil
import subprocess
from decimal import Decimal
from itertools import cycle, islice
from pathlib import Path

from measure import HERE, JAVA, WORK

PRICE, WEIGHT, ORDERED = 4, 5, 8


def made(name: str, write) -> Path:
    """The input of this name, which write(path) makes if it is not there."""
    path = WORK / "inputs" / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f"partial-{os.getpid()}")
        write(partial)
        partial.rename(path)
    return path


def workload(kind: str, mb: int, seed: int) -> Path:
    command = [JAVA, HERE / "Workloads.java", kind, str(mb), str(seed)]
    return made(f"{mb}-{seed}/{kind}", lambda path: subprocess.run([*command, path], check=True, stdout=subprocess.DEVNULL))


def beside(source: Path, name: str, write) -> Path:
    return made(f"{source.parent.name}/{name}", write)


def records(source: Path):
    with source.open(newline="", encoding="utf-8") as text:
        yield from csv.reader(text)


def resaved(source: Path, name: str, change=None, encoding: str = "utf-8", **dialect) -> Path:
    """sales.csv as another program would save it."""

    def write(path: Path) -> None:
        rows = records(source)
        with path.open("w", newline="", encoding=encoding) as text:
            writer = csv.writer(text, **{"lineterminator": "\n"} | dialect)
            writer.writerow(next(rows))
            writer.writerows(map(change, rows) if change else rows)

    return beside(source, name, write)


def german(row: list) -> list:
    row[PRICE], row[WEIGHT] = row[PRICE].replace(".", ","), row[WEIGHT].replace(".", ",")
    row[ORDERED] = ".".join(reversed(row[ORDERED].split("-")))
    return row


def spoiled(row: list) -> list:
    if row[0].endswith("7"):
        row[PRICE] = "ask"
    return row


def gzipped(source: Path) -> Path:
    def write(path: Path) -> None:
        with source.open("rb") as plain, gzip.open(path, "wb", compresslevel=6) as packed:
            shutil.copyfileobj(plain, packed)

    return beside(source, source.name + ".gz", write)


def wide(columns: int, mb: int, seed: int) -> Path:
    """Whole numbers and codes, alternating."""

    def write(path: Path) -> None:
        draw = random.Random(seed)
        pools = [[str(draw.randrange(10**6)) for _ in range(50_000)], [f"K{draw.randrange(500)}-x" for _ in range(500)]]
        with path.open("w") as text:
            text.write(",".join(f"c{i}" for i in range(columns)) + "\n")
            row = [""] * columns
            while text.tell() < mb * 1e6:
                row[0::2], row[1::2] = (draw.choices(pool, k=columns // 2) for pool in pools)
                text.write(",".join(row) + "\n")

    return made(f"{mb}-{seed}/wide-{columns}.csv", write)


def wide_feed(columns: int) -> Path:
    listed = "".join(f"  - {{name: c{i}, type: {'string' if i % 2 else 'int'}}}\n" for i in range(columns))
    return made(f"feeds/wide-{columns}.yaml", lambda path: path.write_text(f'delimited: {{delimiter: ",", header: true}}\ncolumns:\n{listed}'))


def mainframe(source: Path) -> Path:
    """sales.csv as EBCDIC records with packed decimals; feeds/sales-ebcdic.yaml has the layout."""

    def packed(value: str, scale: int, size: int) -> bytes:
        return bytes.fromhex(f"{int(Decimal(value).scaleb(scale)):0{2 * size - 1}d}C")

    def write(path: Path) -> None:
        rows = records(source)
        next(rows)
        with path.open("wb") as out:
            for id_, customer, sku, quantity, price, weight, status, city, ordered, updated, gift, note in rows:
                out.write(packed(id_, 0, 6) + packed(customer, 0, 4) + packed(quantity, 0, 2) + packed(price, 2, 7) + packed(weight, 3, 4))
                out.write(f"{sku:10}{status:10}{city:12}{ordered:10}{updated:20}{gift:5}{note:52}".encode("cp037"))

    return beside(source, "sales.ebcdic", write)


def repeated(path: Path, head: bytes, body: bytes, tail: bytes, mb: float) -> None:
    block = body * max(1, 1_000_000 // len(body))
    with path.open("wb") as out:
        out.write(head)
        for _ in range(round(mb * 1e6 / len(block))):
            out.write(block)
        out.write(tail)


def small_files(source: Path, count: int, length: int) -> Path:
    """A folder of files with `length` rows of sales.csv each, which starts again if it has too few.

    The rows are numbered afresh, since a file with the same bytes as another would be held as a duplicate, not converted.
    """

    def write(folder: Path) -> None:
        folder.mkdir()
        header = next(records(source))
        repeating = cycle(islice(records(source), 1, 1 + length * count))
        rows = ([id_, *row[1:]] for id_, row in enumerate(repeating, 1))
        for number in range(count):
            with (folder / f"sales-{number:05d}.csv").open("w", newline="", encoding="utf-8") as text:
                csv.writer(text, lineterminator="\n").writerows([header, *islice(rows, length)])

    return beside(source, f"{source.stem}-{count}-{length}", write)
