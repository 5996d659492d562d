"""Jobs of format 2, whose scripts import a module `inputs`, run with no model server."""

import json

import pytest

from tests.fake_embedder import FakeEmbedder
from tests.fixtures import stored
from tests.folders import fill
from thrice import Thrice

MAY = {"may.csv": "Account 4\n\npayee;amount\nRail;1,25\nGrocer;2,50\nTotal;3,75\n"}
TOTAL = "amount\n3.75\n"
QUERY = "query('SELECT sum(amount) FROM bank')"


@pytest.fixture
def old(tmp_path):
    """Thrice on the old data folder, its job as it was exported, and the job's folder."""
    (job,) = stored.unpack(2, tmp_path)["jobs"]
    with Thrice(tmp_path / "data", embedder=FakeEmbedder(dimensions=16)) as thrice:
        yield thrice, job, fill(tmp_path / "project", MAY)


def test_the_stored_job_runs_on_a_new_file(old):
    thrice, _, project = old
    finished = thrice.jobs.run("Total", ["may.csv"], yes=True).wait()
    assert (finished.status, (project / "total.csv").read_text()) == ("verified", TOTAL)


@pytest.mark.parametrize(
    ("script", "written"),
    [
        (f"query, save\nsave('total.csv', {QUERY}, ('spent',))", "spent\n3.75\n"),
        (f"query, save\nsave('total.csv', {QUERY}, total='paid')", "paid\n3.75\n"),
        (
            "query, save\n"
            "save('total.csv', query(\"SELECT amount FROM `bank` WHERE payee = 'rail'\"))",
            "amount\n1.25\n",
        ),
        (
            "read_table\nimport pandas as pd\ndf = read_table('bank.csv')\n"
            "pd.DataFrame({'amount': [df['amount'].sum()]}).to_csv('total.csv', index=False)",
            TOTAL,
        ),
        (
            "read_table\nimport csv\nrows = read_table('bank.csv', sep=',').to_dict('records')\n"
            "open('total.csv', 'w').write('amount\\n%s\\n' % sum(r['amount'] for r in rows))",
            TOTAL,
        ),
        (
            "stand_in; stand_in()\nfrom pandas import read_csv\n"
            "total = read_csv('bank.csv').amount.sum()\n"
            "open('total.csv', 'w').write(f'amount\\n{total}\\n')",
            TOTAL,
        ),
        (
            "read_text\nopen('total.csv', 'w').write(read_text('bank.csv').split()[0] + '\\n')",
            "Account\n",
        ),
    ],
    ids=["header", "total", "any case", "frame", "records", "stand-in", "text"],
)
def test_each_kind_of_exported_script_writes_what_it_did(old, tmp_path, script, written):
    thrice, job, project = old
    job["solution"] |= {"scripts": [f"from inputs import {script}"], "checks": []}
    (file := tmp_path / "job.json").write_text(json.dumps(job))
    thrice.jobs.load(file, "Old")
    finished = thrice.jobs.run("Old", ["may.csv"], project).wait()
    thrice.apply(finished.run_id)
    assert (project / "total.csv").read_text() == written


def test_an_exported_question_is_answered(old, tmp_path):
    thrice, job, project = old
    question = {"goal": "What is the total of bank.csv?", "names": ["bank.csv"], "outputs": []}
    job["solution"] |= question | {"changes_files": False, "checks": []}
    job["solution"]["scripts"] = [f"from inputs import query, show\nshow({QUERY})"]
    (file := tmp_path / "job.json").write_text(json.dumps(job))
    thrice.jobs.load(file, "Old")
    assert thrice.jobs.run("Old", ["may.csv"], project).wait().answer == "3.75"
