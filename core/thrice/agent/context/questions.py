"""Narrow questions about a goal, each asked only where its answer changes what happens."""

import json
from collections.abc import Mapping

from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import RunContext
from thrice.agent.goal.outputs import FORMS, Form
from thrice.models.base import Message
from thrice.text import cut_middle

GOAL_TOKENS = 120  # what a goal is shows at its start or its end
ONE_WORD = "Answer with one word."


def role_of(run: RunContext, brief: Brief, path: str) -> dict[str, float]:
    """The odds that a file which is not there is one to read, to create, or just to mention."""
    question = "Does this read, create or mention {}?"
    shown = {
        f"Translate menu.md into French. {question.format('menu.md')}": "read",
        f"Save the first ten primes in p.txt. {question.format('p.txt')}": "create",
        f"What is a robots.txt good for? {question.format('robots.txt')}": "mention",
        f"Who signed deal.pdf? {question.format('deal.pdf')}": "read",
        f"Pack the photos into trip.zip. {question.format('trip.zip')}": "create",
    }
    return _weighed(run, brief, "missing file", shown, question.format(path))


def is_general_knowledge(run: RunContext, brief: Brief) -> bool:
    question = "Who can answer this, anyone or only me?"
    shown = {
        f"Which planet is largest? {question}": "anyone",
        f"When is the flight? {question}": "me",
        f"What did we pay the roofer? {question}": "me",
        f"How do I rename a git tag? {question}": "anyone",
    }
    return _weighed(run, brief, "knowledge", shown, question)["anyone"] > 0.5


def odds_of_needing_files(run: RunContext, brief: Brief) -> float:
    question = "Does this need documents or nothing?"
    shown = {
        f"Write a limerick about rain. {question}": "nothing",
        f"Sum up these letters. {question}": "documents",
        f"Draft an overview of where the project stands. {question}": "documents",
        f"Good morning! Explain how tides work. {question}": "nothing",
    }
    return _weighed(run, brief, "needs files", shown, question)["documents"]


def odds_of_everywhere(run: RunContext, brief: Brief) -> float:
    question = "Does this change the text everywhere or once?"
    shown = {
        f"Set the timeout to 30. {question}": "once",
        f"Put the story into the past tense. {question}": "everywhere",
        f"Correct the grammar. {question}": "everywhere",
        f"Add a line on parking to the travel section. {question}": "once",
    }
    return _weighed(run, brief, "scope", shown, question)["everywhere"]


def form_wanted(run: RunContext, brief: Brief) -> Form | None:
    shown = {
        "Graph the rainfall per town.": "bar chart",
        "Put the stock into Excel.": "workbook",
        "Add a total to stock.csv.": "other",
        "Plot the trend in log.csv, and call it trend.svg.": "line chart",
        "Give me the fees per club as a sheet, summed at the bottom.": "workbook with total",
        "Write to each member in Word.": "other",
        "I need the costs per site in Word.": "word table",
        "An Excel file of the scores, and a graph in it.": "workbook with chart",
        "Split it into a sheet for each year.": "other",
    }
    task = Message("system", f"Name the new file's form: {', '.join(FORMS)}, or other.")
    asked = Message("user", cut_middle(brief.goal.text, GOAL_TOKENS))
    quoted = turns({text: json.dumps(form) for text, form in shown.items()})
    return FORMS.get(run.caller.choose("form", [task, *quoted, asked], [*FORMS, "other"]))


def odds_of_the_same_rows(run: RunContext, brief: Brief) -> float:
    question = "Is this about the same figures, or different ones?"
    shown = {
        f"Draw it as columns. {question}": "same",
        f"Chart last year instead. {question}": "different",
        f"Export only the top three. {question}": "different",
        f"I need that in Word. {question}": "same",
    }
    return _weighed(run, brief, "same rows", shown, question)["same"]


def odds_of_several_facts(run: RunContext, brief: Brief) -> float:
    question = "Does this ask for one fact or several?"
    shown = {
        f"Who founded the club that won in 1990? {question}": "one",
        f"What is the fee, and when is it due? {question}": "several",
        f"Were the mill and the bridge built in the same year? Yes or no. {question}": "one",
        f"Tell me the venue, the date and who is coming. {question}": "several",
    }
    return _weighed(run, brief, "facts", shown, question)["several"]


def odds_of_converting(run: RunContext, brief: Brief) -> float:
    question = "Convert or write?"
    shown = {
        f"Save recipe.md as a PDF. {question}": "convert",
        f"Make a handout from talk.txt. {question}": "write",
        f"I need a Word version of cv.md. {question}": "convert",
        f"Put rules.txt into French, in Word. {question}": "write",
    }
    return _weighed(run, brief, "converting", shown, question)["convert"]


def _weighed(
    run: RunContext, brief: Brief, topic: str, shown: Mapping[str, str], question: str
) -> dict[str, float]:
    asked = Message("user", f"{cut_middle(brief.goal.text, GOAL_TOKENS)} {question}")
    messages = [Message("system", ONE_WORD), *turns(shown), asked]
    return run.caller.weigh(topic, messages, list(dict.fromkeys(shown.values())))


def turns(shown: Mapping[str, str]) -> list[Message]:
    """A small model follows turns, but not a list."""
    pairs = ((Message("user", asked), Message("assistant", said)) for asked, said in shown.items())
    return [message for pair in pairs for message in pair]
