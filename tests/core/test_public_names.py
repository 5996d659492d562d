"""The Python names that the manual of the last release shows. A program may rely on them."""

from operator import attrgetter
from pkgutil import resolve_name

from tests.fake_embedder import FakeEmbedder
from thrice import Thrice

IMPORTED = {
    "thrice": "Agent Thrice Thrice.restore tool",
    "thrice.documents": "read_table",
    "thrice.errors": "BadReply ThriceError",
    "thrice.events": "ChangesSettled InputRequested",
    "thrice.models.base": "Model",
    "thrice.models.embedder": "Embedder",
    "thrice.service.server": "Service",
    "thrice.thinking": "Thinker",
    "thrice.tools": "ToolContext ToolResult",
    "thrice.agent.checks": """CommandPasses FileContains FileExists FileLacks HasColumns HasRows
        LengthLimit TotalMatches""",
}
ON_AN_INSTANCE = {
    "": """run ask review keep_trying resume follow_up correct rate refine abstract infer summarize
        condition select deduce propose_checks changes apply reject undo applied runs events prompt
        export_run delete_run memorize recall forget backup configure use_model memory""",
    "agents.": """run list get origin missing_tools save delete export add load trust distrust
        instructions""",
    "jobs.": "save run can_save list get delete export load",
    "library.": "add",
    "plans.": "make new list get delete expand add edit move remove tick save run replan markdown",
    "reflection.": """score progress reflect due passes undo proposals accept dismiss learn_rule
        retest decisions add_metric start_background""",
    "setup.": """models pull import_model choose remove test_drive context_that_fits use_host
        use_mirrors""",
    "tools.": """add before_call after_call installed problems missing reload enable disable
        network_log clear_network_log servers.list servers.add servers.remove keys.list keys.get
        keys.set keys.delete proposals.list proposals.accept proposals.dismiss""",
    "trials.": "run reports",
}


def test_each_can_still_be_imported():
    for module, names in IMPORTED.items():
        assert all(resolve_name(f"{module}:{name}") for name in names.split())


def test_each_is_still_on_thrice():
    with Thrice(embedder=FakeEmbedder()) as thrice:
        for owner, names in ON_AN_INSTANCE.items():
            assert all(attrgetter(owner + name)(thrice) is not None for name in names.split())
