"""What the scripted model says in the window's tests."""

from tests import responders

RIGHT_MEDIAN = """```python
def median(values: list[float]) -> float:
    ordered = sorted(values)
    middle = len(ordered) // 2
    if len(ordered) % 2 == 0:
        return (ordered[middle - 1] + ordered[middle]) / 2
    return ordered[middle]
```"""
WRONG_MEDIAN = RIGHT_MEDIAN.replace(") / 2", ") // 2")


def replying(*texts, kind="edit", choices=(), findings=()):
    return responders.replying(kind, *texts, choices=choices, findings=findings)
