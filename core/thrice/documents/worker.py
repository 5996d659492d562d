"""The child process of DocumentReader: a request in, progress and an answer out, as JSON lines."""

import base64
import json
import os
import sys
from dataclasses import astuple
from pathlib import Path
from typing import Any

from thrice.documents import limits
from thrice.documents.reading import page_picture, read_document
from thrice.errors import NoText, UnreadableFile
from thrice.messages import msg, with_templates
from thrice.progress import OnProgress


def _answer(request: dict[str, Any], on_progress: OnProgress) -> dict[str, object]:
    path = Path(request["path"])
    try:
        if "page" in request:
            picture = page_picture(path, request["page"], request["turn"])
            return {"picture": base64.b64encode(picture).decode()}
        document = read_document(path, on_progress, request["cache"] and Path(request["cache"]))
    except UnreadableFile as error:
        return {"error": [error.cause, error.remedy], "no_text": isinstance(error, NoText)}
    except MemoryError:
        return {
            "error": [
                msg("{name} needs more memory than there is.", name=path.name),
                limits.SPLIT_IT,
            ]
        }
    sections = [section._replace(lines=list(section.lines)) for section in document.sections]
    return {"sections": sections, "notes": document.notes, "doubts": document.doubts}


def main() -> None:
    # Whatever a parser prints must not be taken for an answer.
    with os.fdopen(os.dup(1), "w", encoding="ascii") as answers:
        os.dup2(2, 1)

        def send(message: dict[str, object]) -> None:
            record = with_templates(message, message | {"sections": None})  # they can be long
            print(json.dumps(record), file=answers, flush=True)

        for line in sys.stdin:
            send(_answer(json.loads(line), lambda step: send({"progress": astuple(step)})))


if __name__ == "__main__":
    main()
