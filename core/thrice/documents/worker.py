"""The child process of DocumentReader: a path in, a document out, one JSON line each."""

import json
import os
import sys
from pathlib import Path

from thrice.documents import limits
from thrice.documents.reading import read_document
from thrice.errors import UnreadableFile


def _answer(path: Path) -> dict[str, object]:
    try:
        document = read_document(path)
    except UnreadableFile as error:
        return {"error": [error.cause, error.remedy]}
    except MemoryError:
        return {"error": [f"{path.name} needs more memory than there is.", limits.SPLIT_IT]}
    sections = [section._replace(lines=list(section.lines)) for section in document.sections]
    return {"sections": sections, "notes": document.notes}


def main() -> None:
    # Whatever a parser prints must not be taken for an answer.
    with os.fdopen(os.dup(1), "w", encoding="ascii") as answers:
        os.dup2(2, 1)
        for line in sys.stdin:
            print(json.dumps(_answer(Path(json.loads(line)))), file=answers, flush=True)


if __name__ == "__main__":
    main()
