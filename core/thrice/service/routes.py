"""The routes. Each is a thin call of `Thrice`, after the fence has had its say."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

from fastapi import APIRouter, Header, Query
from fastapi.responses import StreamingResponse

from thrice.app import Thrice
from thrice.events import ChangesSettled, Event
from thrice.journal import RunSummary
from thrice.memory import SHARED, Entry, namespace_for
from thrice.service import bodies
from thrice.service.fence import Fence
from thrice.service.served_runs import ServedRuns
from thrice.service.streaming import event_stream
from thrice.text import storable

_LARGEST_SEQ = 2**62
Limit = Annotated[int, Query(ge=1, le=200)]


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


def run_routes(thrice: Thrice, runs: ServedRuns, closing: Callable[[], bool]) -> APIRouter:
    router = APIRouter(prefix="/runs", tags=["runs"])

    @router.post("", status_code=201)
    def start_run(asked: bodies.NewRun) -> bodies.RunState:
        """It answers at once. Follow the run's events for its progress."""
        return runs.start(asked)

    @router.get("")
    def list_runs(limit: Limit = 50) -> list[RunSummary]:
        """The newest first."""
        return runs.latest(limit)

    @router.get("/{run_id}")
    def get_run(run_id: str) -> bodies.RunState:
        return runs.state(run_id)

    @router.get("/{run_id}/events", response_class=EventStream, responses={200: {"model": Event}})
    def stream_events(
        run_id: str,
        after: Annotated[int, Query(ge=0, le=_LARGEST_SEQ)] = 0,
        last_event_id: Annotated[int, Header(ge=0, le=_LARGEST_SEQ)] = 0,
    ) -> EventStream:
        """Server-sent events whose `seq` is above `after` and `Last-Event-ID`, to the run's end."""
        seq = max(after, last_event_id)
        events = event_stream(thrice.journal, runs.visible(run_id).id, seq, closing)
        return EventStream(events, headers={"Cache-Control": "no-store"})

    @router.post("/{run_id}/reply", status_code=204)
    def reply(run_id: str, given: bodies.Reply) -> None:
        """Approve or refuse a step, or answer a question."""
        runs.live(run_id).reply(given.request_id, given.approved, given.text)

    @router.post("/{run_id}/messages", status_code=204)
    def add_message(run_id: str, remark: bodies.Remark) -> None:
        """Tell the run something while it works."""
        runs.live(run_id).say(remark.text)

    @router.post("/{run_id}/stop")
    def stop_run(run_id: str) -> bodies.RunState:
        return runs.stop(run_id)

    @router.post("/{run_id}/resume")
    def resume_run(run_id: str, how: bodies.Resumption | None = None) -> bodies.RunState:
        options = (how or bodies.Resumption()).model_dump()
        return runs.admit(lambda: thrice.resume(runs.visible(run_id).id, **options))

    return router


def change_routes(thrice: Thrice, runs: ServedRuns) -> APIRouter:
    router = APIRouter(prefix="/runs/{run_id}", tags=["changes"])

    @router.get("/changes")
    def list_changes(run_id: str) -> list[bodies.ChangedFile]:
        return [
            bodies.ChangedFile(
                path=storable(change.path),
                kind=change.kind,
                diff=storable(change.unified()),
                hunks=len(change.hunks),
            )
            for change in thrice.changes(runs.visible(run_id).id)
        ]

    @router.post("/apply")
    def apply_changes(run_id: str, chosen: bodies.Chosen | None = None) -> ChangesSettled:
        chosen = chosen or bodies.Chosen()
        return thrice.apply(runs.visible(run_id).id, chosen.only, chosen.hunks, force=chosen.force)

    @router.post("/reject")
    def reject_changes(run_id: str) -> ChangesSettled:
        return thrice.reject(runs.visible(run_id).id)

    @router.post("/undo")
    def undo_changes(run_id: str, chosen: bodies.ChosenFiles | None = None) -> ChangesSettled:
        return thrice.undo(runs.visible(run_id).id, chosen.only if chosen else None)

    return router


def other_routes(thrice: Thrice, fence: Fence) -> APIRouter:
    router = APIRouter()

    @router.get("/", tags=["service"])
    def about() -> bodies.About:
        return bodies.About(
            version=version("thrice"),
            folders=[storable(str(folder)) for folder in fence.folders],
            agents=[agent.name for agent in thrice.agents.list()],
        )

    @router.get("/memory", tags=["memory"])
    def search_memory(
        query: Annotated[str, Query(min_length=1, max_length=2000)],
        folder: str | None = None,
        limit: Limit = 10,
    ) -> list[Entry]:
        """The shared memory and the folder's, best first. No other project's can be named."""
        namespace = thrice.namespace
        if folder is not None:
            real = fence.inside(folder)
            namespace = namespace_for(real) if namespace == SHARED else namespace
        return thrice.recall(query, limit, namespace)

    return router
