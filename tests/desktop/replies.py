"""What the scripted model says in the window's tests."""

import json

RIGHT_MEDIAN = """```python
def median(values: list[float]) -> float:
    ordered = sorted(values)
    middle = len(ordered) // 2
    if len(ordered) % 2 == 0:
        return (ordered[middle - 1] + ordered[middle]) / 2
    return ordered[middle]
```"""
WRONG_MEDIAN = RIGHT_MEDIAN.replace(") / 2", ") // 2")


def replying(*texts, kind="edit", findings=()):
    """Routes a goal to `kind`, and writes `texts` in turn, the last one for ever."""
    left = list(texts)

    def respond(body):
        schema = body.get("format") or {}
        if options := schema.get("enum"):
            return json.dumps(kind if kind in options else options[0])
        if "findings" in schema.get("properties", {}):
            return {"findings": list(findings)}
        return left.pop(0) if len(left) > 1 else left[0]

    return respond
