"""A scripted model that gives the same reply however often and in whatever order it is asked."""

import json


def always(kind, text):
    def respond(body):
        schema = body.get("format") or {}
        if options := schema.get("enum"):
            likely = (kind, "yes", "mechanical", "create", "fact")
            return json.dumps(next((each for each in likely if each in options), options[0]))
        return {"findings": []} if "findings" in schema.get("properties", {}) else text

    return respond
