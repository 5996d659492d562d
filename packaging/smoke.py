"""Check that a packaged app works, with no Python on its PATH and no Ollama.

python packaging/smoke.py FOLDER_OF_ITS_PROGRAMS
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EMBEDDER = "ibm-granite/granite-embedding-97m-multilingual-r2"
SCRIPT = """
import docx, matplotlib.pyplot as plot, pandas, statistics, thrice.helpers
table = pandas.DataFrame({"cost": [2, 3]})
table.to_excel("costs.xlsx")
table.plot()
plot.savefig("costs.png")
plot.figure().text(0.1, 0.5, "Walnuts are in the cellar", size=24)
plot.savefig("sign.png")
letter = docx.Document()
letter.add_paragraph("The ferry to the island leaves at noon.")
letter.save("letter.docx")
print(pandas.read_excel("costs.xlsx")["cost"].sum())
"""
# The app's own code tries its sandbox, and then runs that script in it.
CONFINED = """
import pathlib, shutil
from thrice.stopping import StopSignal
from thrice.workspace import Sandbox, Workspace
sandbox, stop = Sandbox.probe(), StopSignal()
with Workspace.open(None, pathlib.Path("scratch").resolve(), stop) as copy:
    assert sandbox.confines_script(copy), sandbox.why_not
    script = pathlib.Path("script.py").read_text()
    outcome = sandbox.run_python(script, copy, stop, 300, own_python=True)
    assert outcome.ok, outcome.output
    for name in ("letter.docx", "sign.png"):
        shutil.copy(copy.path / name, ".")
print(outcome.stdout)
"""


def check(programs: Path, folder: Path) -> None:
    environment = os.environ | {"THRICE_HOME": str(folder / "home"), "MPLBACKEND": "Agg"}
    environment |= {"THRICE_MACHINE": str(folder / "machine"), "PATH": str(folder)}
    environment |= {"QT_QPA_PLATFORM": "offscreen"}

    def run(program: str, *arguments: str) -> str:
        print(program, *arguments[:2], flush=True)
        command = [str(programs / program), *arguments]
        return subprocess.check_output(command, cwd=folder, env=environment, text=True, timeout=900)

    def best_match(query: str) -> str:
        return str(json.loads(run("thrice", "memory", "search", query, "--json"))[0]["text"])

    (folder / "script.py").write_text(SCRIPT)
    (folder / "confined.py").write_text(CONFINED)
    if bubblewrap := shutil.which("bwrap"):
        (folder / "bwrap").symlink_to(bubblewrap)
    assert run("thrice-python", "confined.py").strip() == "5"
    run("thrice", "memory", "embedder", EMBEDDER)
    run("thrice", "memory", "add", "My bicycle has a flat tyre.")
    run("thrice", "memory", "import", "letter.docx")
    run("thrice", "memory", "import", "sign.png")
    assert "cellar" in best_match("walnuts")
    assert "ferry" in best_match("渡轮几点开?")  # no word in common, so only the embedder finds it
    assert "bicycle" in best_match("tyre")
    run("thrice-desktop", "--when-ready", "--screenshot", "window.png")
    assert (folder / "window.png").stat().st_size > 5000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        check(Path(sys.argv[1]).resolve(), Path(name))
    print("The packaged app works.")
