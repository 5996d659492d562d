"""What is set up in the sandbox before a script runs on Thrice's own Python."""

import re

from thrice.office import guards


def prepare(source: str) -> None:
    guards.install()
    if "pandas" in source or "group_totals" in source:  # which returns a data frame
        from thrice.helpers.frames import stand_in

        stand_in([text for _, text in re.findall(r"""(['"])(.*?)\1""", source)])
