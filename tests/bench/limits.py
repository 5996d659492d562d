"""Refusals past each limit, and the cost of ten times the input below them. See docs/benchmarks.md.

Each case runs in a process of its own, with caps on its memory and its time.
"""

import multiprocessing
import os
import resource
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path

import docx
import openpyxl

from thrice.agent.execution.request import RunRequest
from thrice.documents import read_document, read_table
from thrice.errors import ThriceError
from thrice.stopping import StopSignal
from thrice.workspace import Sandbox, Workspace

MEMORY_CAP, SECONDS_CAP = 2 * 2**30, 60


def row(number):
    return [f"2026-{number % 12 + 1:02}-14", f"Payee {number % 977}", number % 9973 + 0.25]


def sentence(number):
    return f"Order {number} left the depot on day {number % 365}, and it arrived unharmed."


def csv_file(folder, size):
    lines = (",".join(map(str, row(number))) for number in range(size))
    (folder / "a.csv").write_text("day,payee,amount\n" + "\n".join(lines))
    return lambda: read_table(folder / "a.csv").total("amount")


def workbook(folder, size):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for cells in [["day", "payee", "amount"], *map(row, range(size))]:
        sheet.append(cells)
    book.save(folder / "a.xlsx")
    return lambda: read_table(folder / "a.xlsx").total("amount")


def passages_of(file, text):
    file.write_text(text)
    return lambda: read_document(file).passages(200)


def notes(folder, size):
    return passages_of(folder / "a.md", "\n\n".join(map(sentence, range(size))))


def one_line(folder, size):
    return passages_of(folder / "a.txt", " ".join(map(sentence, range(size))))


def web_page(folder, size):
    return passages_of(folder / "a.html", "".join(f"<p>{sentence(n)}</p>" for n in range(size)))


def word_file(folder, size):
    document = docx.Document()
    last = document.add_paragraph()
    for number in range(size):
        last.insert_paragraph_before(sentence(number))
    document.save(folder / "a.docx")
    return lambda: read_document(folder / "a.docx").passages(200)


def copying(folder):
    def copy_and_compare():
        with Workspace.open(folder / "project", folder / "scratch", StopSignal()) as workspace:
            workspace.changes()

    return copy_and_compare


def many_files(folder, size):
    for number in range(size):
        file = folder / "project" / str(number // 100) / f"{number}.txt"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(sentence(number))
    return copying(folder)


def huge_text(folder, size):
    with (folder / "a.txt").open("wb") as file:
        file.truncate(size)
    return lambda: read_document(folder / "a.txt")


def expanding_archive(folder, size):
    with (
        zipfile.ZipFile(folder / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as member,
    ):
        for _ in range(size // 10**6):
            member.write(b" " * 10**6)
    return lambda: read_document(folder / "a.docx")


def many_cells(folder, size):
    (folder / "a.csv").write_text("1,2,3,4,5,6,7,8,9,0\n" * (size // 10))
    return lambda: read_document(folder / "a.csv")


def nested_folders(folder, size):
    (folder / "project").mkdir()
    os.chdir(folder / "project")
    for _ in range(size):
        Path("d").mkdir()
        os.chdir("d")
    Path("a.txt").write_text("Deep.")
    return copying(folder)


def nested_tags(folder, size):
    return passages_of(folder / "a.html", "<div>" * size + "Deep.")


def long_goal(_, size):
    return lambda: RunRequest.of(["x" * size], "do", None, {"namespace": "shared"})


def endless_output(folder, _):
    def run():
        with Workspace.open(None, folder, StopSignal()) as workspace:
            return Sandbox.probe().run("yes", workspace, StopSignal(), SECONDS_CAP).output[-90:]

    return run


GROWING = {csv_file: 30_000, workbook: 5000, notes: 20_000, one_line: 20_000}
GROWING |= {web_page: 10_000, word_file: 3000, many_files: 1500}
TOO_MUCH = {huge_text: 10**10, expanding_archive: 10**9, many_cells: 10**7, many_files: 21_000}
TOO_MUCH |= {nested_folders: 3000, nested_tags: 10**6, long_goal: 10**7, endless_output: 0}


def _capped(work, answers):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    try:
        result = work()
        outcome = result if isinstance(result, str) else "Done."
    except ThriceError as error:
        outcome = str(error)
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    answers.put((time.process_time() - start, grown / 1000, outcome))


def measure(case, size):
    """Processor seconds, megabytes added, and what the user is told."""
    forking = multiprocessing.get_context("fork")
    answers = forking.SimpleQueue()
    folder = Path(tempfile.mkdtemp())
    try:
        process = forking.Process(target=_capped, args=[case(folder, size), answers])
        process.start()
        process.join()
    finally:
        os.chdir(folder.parent)
        subprocess.run(["rm", "-rf", folder], check=True)  # Python's own removal recurses
    return (0, 0, "CRASHED") if answers.empty() else answers.get()


if __name__ == "__main__":
    for case, size in TOO_MUCH.items():
        seconds, megabytes, outcome = measure(case, size)
        print(f"{case.__name__} {size:,}: {seconds:.1f} s, {megabytes:.0f} MB. {outcome[-200:]!r}")
    for case, size in GROWING.items():
        small, large = measure(case, size), measure(case, size * 10)
        print(
            f"{case.__name__} {size:,} to {size * 10:,}: {small[0]:.2f} to {large[0]:.2f} s, "
            f"{small[1]:.0f} to {large[1]:.0f} MB. {large[2]}",
            flush=True,
        )
