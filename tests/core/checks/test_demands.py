import pytest

from thrice.agent.checks.user.demand_reading import demands_in
from thrice.agent.checks.user.demands import Demand
from thrice.agent.goal.languages import in_another_language
from thrice.agent.learning.topics import fit_of
from thrice.memory.conflicts import may_replace


@pytest.mark.parametrize(
    ("rule", "checks"),
    [
        ("Close letters with 'Yours, the Board'.", ['Ends with "Yours, the Board"']),
        ("Always finish with #BakedInLeith.", ['Ends with "#BakedInLeith"']),
        ("Begin notices with Dear neighbours", ['Begins with "Dear neighbours"']),
        ("Branch names start with [web].", ['Begins with "[web]"']),
        ("Say 'guest', not 'customer'.", ['Does not contain "customer"']),
        ("Never use the word 'synergy'.", ['Does not contain "synergy"']),
        ("Replace 'utilise' with 'use'.", ['Does not contain "utilise"']),
        ("No exclamation marks.", ['Does not contain "!"']),
        ("Always mention 'free delivery'.", ['Contains "free delivery"']),
        ("Too long. Keep it under 20 words.", ["Has at most 20 words"]),
        ("No more than two sentences, please.", ["Has at most 2 sentences"]),
        (
            "Use at most 50 words and end with 'Thanks'.",
            ["Has at most 50 words", 'Ends with "Thanks"'],
        ),
        ("通知都要以“行政部”结尾。", ['Ends with "行政部"']),
        ("语气要正式，不要用“咱们”。", ['Does not contain "咱们"']),
        ("用“您”，不要用“你”。", ['Does not contain "你"']),
        ("控制在一百二十字以内。", ["Has at most 120 words"]),
        ("不要超过50字", ["Has at most 50 words"]),
        ("不要用感叹号。", ['Does not contain "!"']),
        ("End with a short summary.", []),
        ('Don\'t forget to sign off with "Best, Ann"', []),
        ("Never fail to mention 'free delivery'.", []),
        ("别忘了写上“行政部”。", []),
        ("Wrap code to 80 characters", []),
        ("Write dates like '31.12.2025'.", []),
        ("Use the pattern 'DD.MM.YYYY'.", []),
        ("Never use emojis.", []),
        ("Keep the subject under 50 characters.", []),
        ("Write more than 200 words.", []),
        ("If it is urgent, start with 'URGENT'.", []),
        ("Don't be so stiff, it's a friend.", []),
        ("不要写得太长。", []),
    ],
)
def test_only_what_is_plainly_checkable_becomes_a_check(rule, checks):
    assert [demand.describe() for demand in demands_in(rule)] == checks


@pytest.mark.parametrize(
    ("demand", "obeys", "slips"),
    [
        (Demand("ends", "Yours, the Board"), "Hi.\n\nYours,\nThe Board.", "Yours, the Board. Hi"),
        (Demand("begins", "[web]"), "```\n[web] Fix\n```", "web: Fix"),
        (Demand("lacks", "pip"), "Use a pipeline.", "Run `pip install`."),
        (Demand("lacks", "!"), "好。", "好！"),
        (Demand("length", at_most=1, unit="sentences"), "It is 3.5 m, e.g. a car.", "Go. Stop."),
    ],
)
def test_a_check_tells_a_text_that_obeys_from_one_that_slips(demand, obeys, slips):
    assert not demand.problem_with(obeys)
    assert demand.problem_with(slips)


def test_a_required_ending_takes_the_place_of_the_models_own():
    mended = Demand("ends", "Love, Bo").mended("See you.\n\nBest regards,\n[Your Name]")

    assert mended == "See you.\n\nLove, Bo"


@pytest.mark.parametrize(
    ("new", "closeness", "places"),
    [
        ("Never quote paths.", [0.9, 0.1], [1]),
        ("Go metric.", [0.7, 0.5], [0]),
        ("Mention the price.", [0.1, 0.2], [1]),
        ("Go metric.", None, [0]),
    ],
)
def test_the_user_is_asked_about_the_likeliest_older_rule(new, closeness, places):
    assert may_replace(new, ["Give sizes in inches.", "Always quote paths."], closeness) == places


@pytest.mark.parametrize(
    ("goal", "applies"),
    [
        ("Give me a tweet about our buns.", True),
        ("Write a short poem about our cat.", False),
        ("Where can I buy a bakery oven?", False),
    ],
)
def test_a_rule_goes_by_the_corrected_task_and_not_by_its_own_words(goal, applies):
    fit = fit_of(goal, "Finish with 'The Bakery Oven'.", "Write a short tweet on our loaf.", None)

    assert (fit.score >= 0.5) == applies


@pytest.mark.parametrize(
    ("goal", "answer", "wrong"),
    [
        ("法国的首都是哪里？", "The capital of France is Paris.", True),
        ("Wie heißt die Hauptstadt?", "The capital of France is Paris.", True),
        ("法国的首都是哪里？", "巴黎（Paris）。", False),
        ("把这句话翻译成英文：你好", "This is the way to say it.", False),
        ("What does “你好世界” mean?", "It is the way to greet the world.", False),
    ],
)
def test_an_english_answer_to_another_language_is_noticed(goal, answer, wrong):
    assert in_another_language(answer, goal) == wrong
