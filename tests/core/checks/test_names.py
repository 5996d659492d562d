import pytest
from hypothesis import given
from hypothesis import strategies as st

from thrice.agent.checks import propose_checks
from thrice.agent.goal.names import named_paths

FILES = [
    *("geometry.py", "README.md", "Makefile", "notes", "notes.txt", ".env", "data/Q1 Sales.CSV"),
    *(
        "src/util.py",
        "lib/util.py",
        "docs/guide.md",
        "guide.md",
        "销售.csv",
        "re\u0301sume\u0301.txt",
    ),
]


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("Fix geometry.py.", ["geometry.py"]),
        ("(see Geometry.PY), then ./notes.txt!", ["geometry.py", "notes.txt"]),
        ("geometry.py's area is wrong at geometry.py:12", ["geometry.py"]),
        ("Total q1 sales.csv into out/sum.json; thanks", ["data/Q1 Sales.CSV", "+out/sum.json"]),
        ("Tidy util.py", ["lib/util.py", "src/util.py"]),
        ("Tidy src\\util.py", ["src/util.py"]),
        ("Tidy /home/me/project/src/util.py", ["src/util.py"]),
        ("Shorten guide.md", ["guide.md"]),
        ("Copy notes.txt to old/notes.txt", ["notes.txt", "+old/notes.txt"]),
        (
            "Copy notes.txt to notes.txt.bak and my-notes.txt",
            ["notes.txt", "+notes.txt.bak", "+my-notes.txt"],
        ),
        ('Rename notes.txt to "old notes.txt"', ["notes.txt", "+old notes.txt"]),
        ("Write “Year End.md” and 'b.toml'", ["+Year End.md", "+b.toml"]),
        ("Make `python try_it.py` pass", ["+try_it.py"]),
        ("Update the README and the Makefile from my notes", ["README.md", "Makefile"]),
        ("List the keys of .env in .gitignore", [".env", "+.gitignore"]),
        ("Read résumé.txt", ["re\u0301sume\u0301.txt"]),
        ("把销售.csv按月汇总，写入result.json。", ["销售.csv", "+result.json"]),
        ("把销售.csv的合计保存到汇总.txt里", ["销售.csv", "+汇总.txt"]),
        ("notes.txtを読んで要約.mdに書いて", ["notes.txt", "+要約.md"]),
        ("geometry.py를 고쳐줘", ["geometry.py"]),
        ("Schreibe «Übersicht.md» und größe.txt", ["+Übersicht.md", "+größe.txt"]),
        ("Сохрани в отчёт.txt, пожалуйста", ["+отчёт.txt"]),
        (r"Read C:\Users\me\work\src\util.py", ["src/util.py"]),
        (r"Read C:\Users\me\My Documents\notes.txt", ["notes.txt"]),
        (r'Read "D:\old tax files\notes.txt"', ["notes.txt"]),
        (r"Read \\office\shared\notes.txt and ~\work\README.md", ["notes.txt", "README.md"]),
        (r"合计C:\数据\销售.csv", ["销售.csv"]),
        (r"Copy C:\work\notes.txt to backup\notes.txt", ["notes.txt", "+backup/notes.txt"]),
        ("Mail ann.md@example.com or bob@example.sh", []),
        ("See https://example.com/notes.txt, example.org/a.html and db.example.net", []),
        ("Move from 1.2.3 to v2.0, e.g. at 9 a.m. in D.C.", []),
        ("Use os.path, json.load, geometry.area, response.json(), console.log and Node.js", []),
        ("Delete *.tmp and all .bak files, and write <name>.txt or day_{n}.csv", []),
    ],
)
def test_named_paths(goal, expected):
    assert [("" if n.exists else "+") + n.path for n in named_paths(goal, FILES)] == expected


@given(
    st.lists(st.sampled_from([*FILES, *" ./\\\"'`“”@*(入", "a", ".txt"]), max_size=12).map("".join)
)
def test_any_goal_gives_honest_names_and_valid_checks(goal):
    for name in named_paths(goal, FILES):
        assert name.exists == (name.path in FILES)
    assert all(check.describe() for check in propose_checks(goal, FILES))


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("Fix geometry.py", []),
        (
            "Group 销售.csv into out.csv with the columns region, units and total.",
            ["out.csv exists", "out.csv has the columns region, units, total"],
        ),
        ("生成out.csv：city,count", ["out.csv exists", "out.csv has the columns city, count"]),
        ('Add "Buy milk" to notes.txt', ['notes.txt contains "Buy milk"']),
        ('Remove "draft" from notes.txt', ['notes.txt does not contain "draft"']),
        (
            "把notes.txt里的“旧”改成“新”",
            ['notes.txt contains "新"', 'notes.txt does not contain "旧"'],
        ),
        ('Count "the" in notes.txt and save it to n.txt', ["n.txt exists"]),
        ("Sum up guide.md in a.md, at most 50 words", ["a.md exists", "a.md has at most 50 words"]),
        ("Explain tides in 3 lines or fewer", ["The answer has at most 3 lines"]),
    ],
)
def test_proposals(goal, expected):
    assert [check.describe() for check in propose_checks(goal, FILES)] == expected
