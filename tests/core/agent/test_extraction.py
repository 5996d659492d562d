import io
import json
from datetime import datetime

import openpyxl
import pytest

from tests.responders import narrow_answer
from tests.runs import fenced, findings
from tests.sample_files import pdf
from thrice.documents import Document, Doubt, read_table
from thrice.documents.document import Section
from thrice.extraction.excerpts import excerpts, grounded
from thrice.extraction.finding import places_of

PAPERS = {
    "a.txt": "Quay Café\n03/04/2025 12:20\nTea 2.50\nTOTAL £2.50\n",
    "b.txt": "=Mill & Sons\n\nDate: 25/04/2025\nTOTAL £1,204.00\n",
    "c.pdf": pdf("Terms", "Lantern Books, 5 May 2025"),
}
SAID = {
    "Quay": ("2025-04-03", "quay cafe", "2.5"),
    "Mill": ("25/04/2025", "=Mill & Sons", "Total 1204"),
    "Lantern": ("May 5, 2025", "Lantern Books", "19.99"),
}
GOAL = "Put the date, seller and total of each receipt into out.xlsx"


@pytest.fixture
def reads(ollama):
    """Scripts the model, and returns the texts that it is then given."""

    def script(use="table", fields=("Date", "Seller", "Total", "File name"), said=SAID, on_text=id):
        texts = []

        def respond(body):
            if (word := narrow_answer(body, "process", use)) is not None:
                return word
            if not (schema := body.get("format")):
                return fenced("raise SystemExit(1)")
            if schema["type"] != "object":
                return json.dumps(fields)
            texts.append(text := body["messages"][-1]["content"])
            on_text(texts)
            values = next((values for key, values in said.items() if key in text), ())
            return dict(zip(schema["properties"], values, strict=False))

        ollama.responder = respond
        return texts

    return script


def test_each_cell_is_typed_and_linked_and_an_invented_one_is_empty_and_marked(
    thrice, folder, reads
):
    reads()
    place = folder(PAPERS | {"d.pdf": b"%PDF-1.4 broken"})

    finished = thrice.run(GOAL, place).wait()
    thrice.apply(finished.run_id)

    sheet = openpyxl.load_workbook(place / "out.xlsx").active
    assert [row[:4] for row in sheet.values] == [
        ("File", "Date", "Seller", "Total"),
        ("a.txt", datetime(2025, 4, 3), "Quay Café", 2.5),
        ("b.txt", datetime(2025, 4, 25), "=Mill & Sons", 1204),
        ("c.pdf", datetime(2025, 5, 5), "Lantern Books", None),
        ("d.pdf", None, None, None),
    ]
    assert sheet["C3"].data_type == "s"
    assert sheet["D2"].hyperlink.target == "a.txt"
    assert "line 4:\nTOTAL £2.50" in sheet["D2"].comment.text
    assert "page 2" in sheet["B4"].comment.text
    assert [sheet[at].fill.fill_type for at in ("B2", "D4", "B5")] == [None, "solid", "solid"]
    assert [(each.done, each.total, each.left) for each in finished.coverage] == [
        (3, 4, ("d.pdf",))
    ]
    assert ["d.pdf" in finished.doubts[0], "c.pdf" in finished.doubts[1]] == [True, True]


def test_open_dates_leave_a_doubt_and_currencies_get_a_column(thrice, folder, reads):
    reads(said={"Ash": ("03/04/2025", "Ash", "5.00"), "Elm": ("1 May 2025", "Elm", "1234.5")})
    place = folder({"a.txt": "Ash\n03/04/2025\n$5.00", "b.txt": "Elm\n1 May 2025\n-1.234,50 €"})

    finished = thrice.run(GOAL.replace("xlsx", "csv"), place).wait()
    thrice.apply(finished.run_id)

    rows = read_table(place / "out.csv").rows
    assert [row[3:5] for row in rows] == [[5, "$"], [-1234.5, "€"]]
    assert [bool(row[5]) for row in rows] == [True, False]
    assert len(finished.doubts) == 1


def test_a_date_that_is_copied_with_its_time_is_still_a_date(thrice, folder, reads):
    reads(said={"Quay": ("25/04/2025 | 12:20",), "Mill": ("2025-05-06 | 09:00",)})
    papers = {"a.txt": "Quay\n25/04/2025 | 12:20", "b.txt": "Mill\n2025-05-06 | 09:00"}

    (made,) = thrice.changes(thrice.run(GOAL, folder(papers)).wait().run_id)

    rows = list(openpyxl.load_workbook(io.BytesIO(made.after)).active.values)
    assert [row[1] for row in rows[1:]] == [datetime(2025, 4, 25), datetime(2025, 5, 6)]


def test_a_workbook_that_is_there_keeps_its_sheets(thrice, folder, reads):
    reads()
    place, book = folder(PAPERS), openpyxl.Workbook()
    book.active.title, book.active["A1"] = "Documents", "mine"
    book.save(place / "out.xlsx")

    thrice.apply(thrice.run(GOAL, place).wait().run_id)

    mine, added = openpyxl.load_workbook(place / "out.xlsx")
    assert (mine["A1"].value, added["D2"].value) == ("mine", 2.5)
    assert "£2.50" in added["D2"].comment.text


def test_scans_are_renamed_and_one_without_a_value_stays(thrice, folder, reads):
    said = SAID | {"Lantern": ("", "Lantern Books"), "Up": ("1 May 2025", "../Up: x")}
    reads("rename", "{date} {sender}.pdf", said)
    place = folder(PAPERS | {"copy.txt": PAPERS["a.txt"] + "again", "e.txt": "../Up: x 1 May 2025"})

    thrice.apply(thrice.run("Rename these scans by date and sender", place).wait().run_id)

    assert sorted(path.name for path in place.iterdir()) == [
        "2025-04-03 Quay Café (2).txt",
        "2025-04-03 Quay Café.txt",
        "2025-04-25 =Mill & Sons.txt",
        "2025-05-01 .. Up x.txt",
        "c.pdf",
    ]
    again = thrice.run("Rename these scans by date and sender", place, cache=False)
    assert (again.wait().files, findings(again)) == ((), [])  # and no script guesses instead


def test_a_stopped_run_does_not_read_a_document_again(thrice, folder, reads):
    runs = []
    texts = reads(on_text=lambda texts: len(texts) == 3 and runs[0].stop())
    runs.append(thrice.run(GOAL, folder(PAPERS)))
    assert runs[0].wait().status == "stopped"

    finished = thrice.resume(runs[0].id).wait()

    assert finished.files == ("out.xlsx",)
    assert [sum(key in text for text in texts) for key in ("Quay", "Mill")] == [1, 1]


def test_with_no_value_anywhere_it_gives_up_early_and_writes_nothing(thrice, folder, reads):
    texts = reads(said={"": ("1 May 2020", "Nobody", "77")})

    run = thrice.run(GOAL, folder({f"{n}.txt": f"Poem {n}" for n in range(9)}), critique=False)

    assert (run.wait().status, run.wait().files, len(texts)) == ("failed", (), 5)
    assert "Values are in the documents" in findings(run)[0]


@pytest.mark.parametrize(
    ("claim", "text", "found"),
    [
        ("20", "120 or 20.50", None),
        ("12.50", "at 12:50, no. 1250", None),
        ("12.5", "Total - 12.50", "12.50"),
        ("12.5", "Refund -$12.50.", "-$12.50"),
        ("1234.5", "Summe 1 234,50 EUR", "1 234,50 EUR"),
        ("88.2", "合计88.20元", "88.20元"),
        ("2025-01-05", "日期2025年1月5日", "2025年1月5日"),
        ("2025-03-04", "Date:04.03.2025 10:15", "04.03.2025 10:15"),
        ("2025-03-04", "14/03/2025", None),
        ("March 4, 2025", "sent on 4th March 2025.", "4th March 2025"),
        ("Ash", "Cash", None),
        ("Ash Ltd", "ASH,\nLTD.", "ASH,\nLTD"),
        ("长青商店", "欢迎光临长青商店1号", "长青商店"),
        ("007", "no. 7", None),
        ("-", "a - b", None),
    ],
)
def test_a_value_is_found_only_where_the_text_states_it(claim, text, found):
    assert [text[start:end] for start, end in places_of(claim, text)] == [found] * bool(found)


def test_a_long_document_is_read_from_its_ends_and_a_weak_figure_is_doubted():
    lines = [*(f"Clause {n} says little." for n in range(400)), "Due 81.40", "Tax 3.10"]
    document = Document("a", [Section("\n".join(lines), 1)], doubts=[Doubt("81.40", 1, "weak")])

    parts = excerpts(document, 300, lambda texts: [200])
    cells = grounded({"Due": "81.4", "Tax": "3.1"}, parts[0], document)

    assert {1, 201, 402} <= {line.number for line in parts[0]}
    assert sum(map(len, parts)) == len(lines)
    assert [bool(cell.doubt) for cell in cells.values()] == [True, False]
