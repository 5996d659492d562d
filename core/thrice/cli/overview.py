"""What `thrice --help` lists."""

from typing import Any

from typer.core import TyperGroup

SECTIONS = {
    "Tasks": ("run", "ask", "review", "follow-up", "keep-trying", "run-again", "resume", "runs"),
    "A task's changes": ("diff", "apply", "reject", "undo"),
    "Larger work": ("plan", "plans", "jobs", "agents", "propose-checks", "think"),
    "Memory": ("memory", "library", "correct", "rate"),
    "Learning": ("practice", "reflect", "score", "progress", "trial"),
    "Set-up": ("setup", "doctor", "models", "settings", "tools", "serve"),
    "Your data": ("backup", "restore", "bundle"),
}


class Overview(TyperGroup):
    """The commands by their purpose, each with its whole first sentence."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for title, names in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(n.ljust(width), self.commands[n].get_short_help_str(200)) for n in names]
                )
