"""The commands that keep saved agents, and that trust a folder's instructions."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from thrice.cli.common import AsJson, opened, print_json, report, say
from thrice.cli.declaring import listing
from thrice.text import count_of

if TYPE_CHECKING:
    from thrice.agents.agent import Agent
    from thrice.app import Thrice

commands = typer.Typer(help="List, edit, export and import agents. `run --agent` uses one.")

Name = Annotated[str, typer.Argument(help="As `thrice agents` lists it.")]
Folder = Annotated[Path, typer.Argument(help="The folder that holds AGENTS.md.")]


@listing(commands)
def list_agents(as_json: AsJson = False) -> None:
    """List those that come with Thrice, and your own."""
    with opened() as thrice:
        agents = [_described(thrice, agent) for agent in thrice.agents.list()]
    if as_json:
        print_json(agents)
        return
    width = max(len(agent["name"]) for agent in agents)
    for agent in agents:
        say(f"{agent['name']:<{width}}  {agent['origin']:<7}  {' '.join(agent['role'].split())}")


@commands.command()
def show(name: Name, as_json: AsJson = False) -> None:
    """Show all of an agent's fields."""
    with opened() as thrice:
        _show(thrice, thrice.agents.get(name), as_json)


@commands.command()
def save(
    name: Annotated[str, typer.Argument(help="A new agent's name, or a known one's.")],
    role: Annotated[str | None, typer.Option(help="Who it is, in a sentence.")] = None,
    goals: Annotated[
        list[str] | None,
        typer.Option("--goal", metavar="GOAL", help="A goal of its own. Repeatable."),
    ] = None,
    constraints: Annotated[
        list[str] | None,
        typer.Option("--constraint", metavar="TEXT", help="What it must keep to. Repeatable."),
    ] = None,
    tools: Annotated[
        list[str] | None,
        typer.Option(
            "--tool", metavar="TOOL", help="One that it may use. Repeatable. Default: all."
        ),
    ] = None,
    mode: Annotated[str | None, typer.Option(help="do, ask or review.")] = None,
    model: Annotated[str | None, typer.Option(help="Default: the one in use.")] = None,
    namespace: Annotated[str | None, typer.Option(help="Default: the folder's.")] = None,
    like: Annotated[str | None, typer.Option(help="The agent to start from.")] = None,
    as_json: AsJson = False,
) -> None:
    """Make an agent, or change the fields that you give. An empty value clears a field."""
    from thrice.agents.agent import Agent, key_of

    lists = {"goals": goals, "constraints": constraints, "tools": tools}
    fields: dict[str, Any] = {key: [*filter(None, each)] for key, each in lists.items() if each}
    fields |= {key: text for key, text in [("role", role), ("mode", mode)] if text is not None}
    for key, text in [("model", model), ("namespace", namespace)]:
        if text is not None:
            fields[key] = text or None
    if fields.get("tools") == []:
        fields["tools"] = None
    with opened() as thrice:
        known = {key_of(agent.name): agent for agent in thrice.agents.list()}
        start = known.get(key_of(name)) or Agent(name=name)
        if like:
            start = thrice.agents.get(like).changed(name=start.name)
        _show(thrice, thrice.agents.save(start.changed(**fields)), as_json)


@commands.command()
def delete(name: Name, as_json: AsJson = False) -> None:
    """Erase an agent of yours, or take back your edits of a shipped one."""
    from thrice.agents.agent import key_of
    from thrice.agents.roster import shipped

    with opened() as thrice:
        thrice.agents.delete(name)
    was_edited = key_of(name) in shipped()
    said = f"{name} is as it came again." if was_edited else f"Deleted {name}."
    report({"deleted": name}, said, as_json)


@commands.command()
def export(
    name: Name,
    file: Annotated[Path | None, typer.Argument(help="Default: standard output.")] = None,
    with_state: Annotated[
        bool, typer.Option("--with-state", help="Add what it learned, and the goals that it met.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Write an agent as JSON."""
    with opened() as thrice:
        template = thrice.agents.export(name, file, with_state=with_state)
    report(template, f"Wrote {file}.", as_json or not file)


@commands.command("import")
def import_agent(
    file: Annotated[Path, typer.Argument(help="One that `export` wrote.")],
    replace: Annotated[bool, typer.Option("--replace", help="Replace its namesake.")] = False,
    approve_rules: Annotated[
        bool, typer.Option("--approve-rules", help="Put the rules that it brings in use at once.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Save the agent in a file."""
    with opened() as thrice:
        loaded = thrice.agents.add(file, replace=replace, approve_rules=approve_rules)
        if as_json:
            print_json(loaded)
            return
        _show(thrice, loaded.agent, as_json)
    if loaded.memory.stored:
        waiting = "" if approve_rules else " Any rules among them wait for your approval."
        say(f"Took in {count_of(loaded.memory.stored, 'memory', 'memories')}.{waiting}")
    for problem in loaded.memory.problems:
        say(f"Left out of its memory. {problem}", "yellow", aside=True)


@commands.command()
def trust(folder: Folder = Path(), as_json: AsJson = False) -> None:
    """Follow a folder's AGENTS.md, for as long as it reads as it does now."""
    with opened() as thrice:
        found = thrice.agents.instructions(folder)
        text = found.text if found else ""
        thrice.agents.trust(folder, text)
    if as_json:
        print_json({"trusted": True, "text": text})
    else:
        say(f"{text}\n")
        say("Runs in this folder now follow the text above.", aside=True)


@commands.command()
def distrust(folder: Folder = Path(), as_json: AsJson = False) -> None:
    """Stop following a folder's AGENTS.md."""
    with opened() as thrice:
        thrice.agents.distrust(folder)
    report({"trusted": False}, "Its AGENTS.md is not followed.", as_json)


def _described(thrice: "Thrice", agent: "Agent") -> dict[str, Any]:
    origin, missing = thrice.agents.origin(agent.name), thrice.agents.missing_tools(agent)
    return agent.model_dump(mode="json") | {"origin": origin, "missing_tools": missing}


def _show(thrice: "Thrice", agent: "Agent", as_json: bool) -> None:
    if as_json:
        print_json(_described(thrice, agent))
        return
    say(agent.name, "bold")
    met = {each.goal for each in agent.met}
    lines = [
        f"Role: {agent.role or 'none'}",
        *(f"Goal{' (met)' * (goal in met)}: {goal}" for goal in agent.goals),
        *(f"Constraint: {constraint}" for constraint in agent.constraints),
        f"Mode: {agent.mode}",
        f"Tools: {'all' if agent.tools is None else ', '.join(agent.tools) or 'none'}",
        f"Model: {agent.model or 'the one in use'}",
        f"Namespace: {agent.namespace or 'that of the folder'}",
    ]
    say("\n".join(lines))
    if missing := thrice.agents.missing_tools(agent):
        say(f"It cannot run until these tools are installed: {', '.join(missing)}.", "yellow")
