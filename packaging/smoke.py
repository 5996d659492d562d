"""Check that a packaged app works, with no Python on its PATH and no Ollama.

python packaging/smoke.py FOLDER_OF_ITS_PROGRAMS
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

EMBEDDER = "ibm-granite/granite-embedding-97m-multilingual-r2"
SCRIPT = """
import docx, matplotlib.pyplot as plot, pandas, statistics
table = pandas.DataFrame({"cost": [2, 3]})
table.to_excel("costs.xlsx")
table.plot()
plot.savefig("costs.png")
letter = docx.Document()
letter.add_paragraph("The ferry to the island leaves at noon.")
letter.save("letter.docx")
print(pandas.read_excel("costs.xlsx")["cost"].sum())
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
    assert run("thrice-python", "script.py").strip() == "5"
    run("thrice", "memory", "embedder", EMBEDDER)
    run("thrice", "memory", "add", "My bicycle has a flat tyre.")
    run("thrice", "memory", "import", "letter.docx")
    assert "ferry" in best_match("渡轮几点开?")  # no word in common, so only the embedder finds it
    assert "bicycle" in best_match("tyre")
    run("thrice-desktop", "--when-ready", "--screenshot", "window.png")
    assert (folder / "window.png").stat().st_size > 5000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        check(Path(sys.argv[1]).resolve(), Path(name))
    print("The packaged app works.")
