"""The thinking operations on a real model. The yes-or-no answers are model-labelled and scored.
The other results are printed, to be read.

    python -m tests.bench.thinking [condition select abstract infer refine deduce]
"""

import sys
import tempfile
import time

from thrice import Thrice

CONTRADICT = "Do these contradict each other?"
YES_OR_NO = [
    ("Is the customer unhappy?", "The parcel came broken and nobody answers.", True),
    ("Is the customer unhappy?", "Lovely, thank you, it came early!", False),
    ("Did the build succeed?", "error: linker failed, exit 1", False),
    ("Did the build succeed?", "Compiled 14 files. 0 errors.", True),
    ("Is Paris the capital of Spain?", "", False),
    ("Do whales breathe air?", "", True),
    (CONTRADICT, "A: The door code is 1234. B: The office has a kitchen.", False),
    (CONTRADICT, "A: Use tabs. B: Never use tabs.", True),
    ("Is this about cooking?", "Tighten the rear brake cable.", False),
    ("Is the meeting on Monday?", "We meet on Friday at ten.", False),
]
TICKETS = ["I was charged twice.", "The app crashes at start."]
TEAMS = ["billing", "shipping", "technical support"]
EXAMPLES = [
    ['"12/03/2024" was changed to "2024-03-12"', '"5 May 2023" was changed to "2023-05-05"'],
    [
        "The script failed because orders.csv uses semicolons.",
        "The script failed because stock.csv uses tabs.",
    ],
]
FACTS = [
    [
        "Mara leads the billing team.",
        "The printer is on floor 2.",
        "The billing team meets on Tuesdays.",
    ],
    ["All servers in rack B run Debian.", "Lunch is at noon.", "Kestrel is a server in rack B."],
]
NOTE = "hey, cant come tmrw, sick. will do the report later"


def condition(thrice):
    wrong = [case for case in YES_OR_NO if thrice.condition(*case[:2]) != case[2]]
    return f"{len(YES_OR_NO) - len(wrong)} of {len(YES_OR_NO)} right. Wrong: {wrong}"


TRIALS = {
    "condition": condition,
    "select": lambda t: [t.select("Which team should get this?", TEAMS, each) for each in TICKETS],
    "abstract": lambda t: [t.abstract(each) for each in EXAMPLES],
    "infer": lambda t: [t.infer(each) for each in FACTS],
    "refine": lambda t: t.refine(NOTE, "Make it a polite note to a manager.").text,
    "deduce": lambda t: t.deduce("Move my small bakery's ordering online"),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Thrice(home) as app:
        for name in sys.argv[1:] or TRIALS:
            began = time.monotonic()
            result = TRIALS[name](app)
            print(f"{name} ({time.monotonic() - began:.0f} s): {result}", flush=True)
