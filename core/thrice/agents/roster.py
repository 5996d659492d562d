"""The agents that come with Thrice, and those that the user saved."""

import json
from functools import cache
from importlib import resources

from thrice.agents.agent import FORMAT_VERSION, Agent, key_of, parse_template
from thrice.errors import InputError, StorageError
from thrice.journal import Database
from thrice.messages import msg


@cache
def shipped() -> dict[str, Agent]:
    files = sorted((resources.files(__package__) / "shipped").iterdir(), key=lambda f: f.name)
    agents = (Agent.from_dict(parse_template(file.read_bytes(), file.name)) for file in files)
    return {key_of(agent.name): agent for agent in agents}


class Roster:
    """A saved agent stands in for the shipped one of the same name."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def saved(self) -> dict[str, Agent]:
        rows = self._database.query("SELECT key, body FROM agents ORDER BY key")
        return {key: _opened(key, body) for key, body in rows}

    def all(self) -> dict[str, Agent]:
        return shipped() | self.saved()

    def get(self, name: str) -> Agent:
        known = self.all()
        if key_of(name) not in known:
            names = ", ".join(agent.name for agent in known.values())
            raise InputError(
                msg("There is no agent {name!r}.", name=name),
                msg("Choose from: {choices}.", choices=names),
            )
        return known[key_of(name)]

    def save(self, agent: Agent, in_place_of: str | None = None) -> None:
        key, body = key_of(agent.name), json.dumps(agent.to_dict(), ensure_ascii=False)
        with self._database.transaction() as connection:
            if in_place_of is not None and key_of(in_place_of) != key:
                if key in self.all():
                    raise InputError(
                        msg("There is an agent {agent!r}.", agent=agent.name),
                        msg("Choose another name."),
                    )
                connection.execute("DELETE FROM agents WHERE key = ?", [key_of(in_place_of)])
            connection.execute("INSERT OR REPLACE INTO agents VALUES (?, ?)", [key, body])

    def delete(self, name: str) -> None:
        """It need not be readable."""
        with self._database.transaction() as connection:
            if not connection.execute("DELETE FROM agents WHERE key = ?", [key_of(name)]).rowcount:
                raise InputError(
                    msg("{name} comes with Thrice.", name=self.get(name).name),
                    msg("Edit it, or leave it unused."),
                )
        self._database.scrub()


def _opened(key: str, body: str) -> Agent:
    try:
        fields = json.loads(body)
        if fields.get("version", 0) > FORMAT_VERSION:
            raise StorageError(
                msg("Agent {key} is from a newer Thrice.", key=key), msg("Upgrade Thrice.")
            )
        return Agent.from_dict(fields)
    except (ValueError, TypeError, InputError) as error:
        raise StorageError(
            msg("The record of agent {key} cannot be read.", key=key),
            msg('Restore a backup, or erase it with `thrice agents delete "{key}"`.', key=key),
        ) from error
