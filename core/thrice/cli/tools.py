"""Tools, MCP servers, keys and the network log."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from thrice.cli.common import AsJson, opened, print_json, read_input, report, say
from thrice.cli.declaring import listing

commands = typer.Typer(help="List the tools, and manage MCP servers, keys and the network log.")
servers = typer.Typer(help="List, add and remove MCP servers.")
keys = typer.Typer(help="List, set and delete keys. Their values are never shown.")
proposals = typer.Typer(help="Changes to memory that the model has proposed.")
for name, group in (("servers", servers), ("keys", keys), ("proposals", proposals)):
    commands.add_typer(group, name=name)

ToolName = Annotated[str, typer.Argument(help="As `thrice tools` lists it.")]
ServerName = Annotated[str, typer.Argument(help="As `thrice tools servers` lists it.")]
KeyName = Annotated[str, typer.Argument(help="Such as CALENDAR_TOKEN.")]
ProposalId = Annotated[int, typer.Argument(help="As `thrice tools proposals` lists it.")]


@listing(commands)
def list_tools(as_json: AsJson = False) -> None:
    """List every tool, and each plugin or server that could not be loaded."""
    with opened() as thrice:
        installed, problems = thrice.tools.installed(), thrice.tools.problems()
    if as_json:
        print_json({"tools": installed, "problems": problems})
        return
    width = max(len(each.name) for each in installed)
    for source in dict.fromkeys(each.source for each in installed):
        say(source, "bold")
        for each in (each for each in installed if each.source == source):
            state, summary = "on" if each.enabled else "off", each.description.partition("\n")[0]
            say(f"  {each.name:{width}}  {state:3}  {each.effect:8}  {summary[:100]}")
    for problem in problems:
        say(f"Skipped {problem.source}: {problem.cause}", "yellow", aside=True)


@commands.command()
def enable(name: ToolName, as_json: AsJson = False) -> None:
    """Turn a tool on. For search_web or read_page, this also turns the web on."""
    with opened() as thrice:
        thrice.tools.enable(name)
    report({"name": name, "enabled": True}, f"{name} is on.", as_json)


@commands.command()
def disable(name: ToolName, as_json: AsJson = False) -> None:
    """Turn a tool off."""
    with opened() as thrice:
        thrice.tools.disable(name)
    report({"name": name, "enabled": False}, f"{name} is off.", as_json)


@commands.command()
def log(
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="At most N.")] = 50,
    clear: Annotated[bool, typer.Option("--clear", help="Erase the log.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the requests that tools sent or were refused, the newest first."""
    with opened() as thrice:
        if clear:
            thrice.tools.clear_network_log()
        found = thrice.tools.network_log(limit)
    lines = [
        f"{r.at.astimezone():%Y-%m-%d %H:%M:%S}  {r.tool}  {r.method} {r.url}  {r.outcome}"
        for r in found
    ]
    report(found, "\n".join(lines) or "The network log is empty.", as_json)


@listing(servers)
def list_servers(as_json: AsJson = False) -> None:
    """Start the servers, and list each with its tools."""
    with opened() as thrice:
        found = thrice.tools.servers.list()
    lines = [
        f"{each.name}: {each.target}\n  "
        + (each.problem or ", ".join(each.tools) or ("No tools." if each.enabled else "Off."))
        for each in found
    ]
    report(found, "\n".join(lines) or "There is no MCP server.", as_json)


@servers.command("add")
def add_servers(
    file: Annotated[Path, typer.Argument(help="JSON with mcpServers, or - for standard input.")],
    as_json: AsJson = False,
) -> None:
    """Add servers. Their commands run with your rights, outside the sandbox."""
    content = read_input(file)
    with opened() as thrice:
        names = thrice.tools.servers.add(content)
    report({"added": names}, f"Added {', '.join(names)}.", as_json)


@servers.command("remove")
def remove_server(name: ServerName, as_json: AsJson = False) -> None:
    """Remove a server."""
    with opened() as thrice:
        thrice.tools.servers.remove(name)
    report({"removed": name}, f"Removed {name}.", as_json)


@listing(keys)
def list_keys(as_json: AsJson = False) -> None:
    """List the keys, and where each is kept."""
    with opened() as thrice:
        found = thrice.tools.keys.list()
    lines = [f"{key.name}  {key.place}" for key in found]
    report(found, "\n".join(lines) or "There is no key.", as_json)


@keys.command("set")
def set_key(
    name: KeyName,
    in_file: Annotated[bool, typer.Option("--file", help="In .env, not the keyring.")] = False,
    as_json: AsJson = False,
) -> None:
    """Store a key. Its value is asked for or read from standard input, to stay out of history."""
    asks = sys.stdin and sys.stdin.isatty()
    value = typer.prompt("Value", hide_input=True, err=True) if asks else read_input(Path("-"))
    with opened() as thrice:
        key = thrice.tools.keys.set(name, value, "file" if in_file else None)
        where = "the keyring" if key.place == "keyring" else thrice.home / ".env"
    report(key, f"Stored {name} in {where}.", as_json)


@keys.command("delete")
def delete_key(name: KeyName, as_json: AsJson = False) -> None:
    """Delete a stored key."""
    with opened() as thrice:
        thrice.tools.keys.delete(name)
    report({"deleted": name}, f"Deleted {name}.", as_json)


@listing(proposals)
def list_proposals(as_json: AsJson = False) -> None:
    """List those that wait for your word."""
    with opened() as thrice:
        found = thrice.tools.proposals.list()
    lines = [f"{each.id}  {each.sentence}  (run {each.run_id})" for each in found]
    report(found, "\n".join(lines) or "There is no proposal.", as_json)


@proposals.command()
def accept(proposal_id: ProposalId, as_json: AsJson = False) -> None:
    """Make the change."""
    with opened() as thrice:
        proposal = thrice.tools.proposals.accept(proposal_id)
    report(proposal, f"Accepted: {proposal.sentence}", as_json)


@proposals.command()
def dismiss(proposal_id: ProposalId, as_json: AsJson = False) -> None:
    """Leave memory as it is."""
    with opened() as thrice:
        proposal = thrice.tools.proposals.dismiss(proposal_id)
    report(proposal, f"Dismissed: {proposal.sentence}", as_json)
