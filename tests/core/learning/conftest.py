import pytest

from tests.folders import fill
from tests.responders import narrow_answer
from tests.runs import fenced
from thrice import Thrice
from thrice.memory import Selection

SALES = """shop,town,gross_eur,net_eur,status
Alder,Leeds,120,100,paid
Birch,Leeds,300,250,refund
Cedar,Derby,60,50,paid
Damson,Derby,480,400,paid
Elder,Truro,36,30,paid
Fir,Truro,24,20,paid
"""


class Shop:
    """A folder with one table, and a model whose next replies a test sets."""

    def __init__(self, thrice, ollama, root):
        self.thrice, self.ollama = thrice, ollama
        self.folder = fill(root / "shop", {"sales.csv": SALES})
        self.replies, self.work = [], "calculate"
        ollama.responder = lambda body: narrow_answer(body, self.work) or self._next()

    def _next(self):
        return self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]

    def writes(self, *queries):
        self.replies = [fenced(query, "sql") for query in queries]

    def ask(self, question, query, **options):
        self.writes(query)
        self.ollama.requests.clear()
        options = {"quick": True, "cache": False} | options
        return self.thrice.ask(question, self.folder, **options).wait()

    def teach(self, question, query):
        finished = self.ask(question, query)
        self.thrice.rate(finished.run_id, True)
        return finished

    def shown(self):
        """The solutions in the prompt of the last first attempt."""
        firsts = [each for each in self.ollama.requests if not each["options"].get("seed")]
        messages = firsts[-1]["messages"]
        return [each["content"] for each in messages if each["role"] == "assistant"]

    def kept(self, kind="example"):
        return self.thrice.memory.entries(Selection(None, ("active",), (kind,)))


@pytest.fixture
def thrice(ollama):
    with Thrice() as app:
        yield app


@pytest.fixture
def shop(thrice, ollama, tmp_path):
    return Shop(thrice, ollama, tmp_path)
