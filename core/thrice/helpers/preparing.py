"""What is set up in the sandbox before a script runs on Thrice's own Python."""

import re


def prepare(source: str) -> None:
    if "pandas" in source:
        from thrice.helpers.frames import stand_in

        stand_in([text for _, text in re.findall(r"""(['"])(.*?)\1""", source)])
