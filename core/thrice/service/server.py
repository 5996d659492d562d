"""The service as a whole: its socket on loopback, its app, and its end."""

import os
import re
import secrets
import socket
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException

from thrice.app import Thrice
from thrice.errors import InputError, ThriceError
from thrice.service import routes
from thrice.service.fence import Fence
from thrice.service.gate import Gate
from thrice.service.refusals import ErrorBody, Refusal, response_to
from thrice.service.served_runs import ServedRuns
from thrice.settings import default_home, machine_folder

_TOKEN = re.compile(r"[!-~]{16,}")
_SEE_THE_SCHEMA = "GET /openapi.json describes the requests."


class Service:
    """It listens from the moment it is made, and answers once `serve` is called."""

    def __init__(
        self,
        thrice: Thrice,
        folders: Iterable[str | os.PathLike[str]],
        port: int = 0,
        token: str | None = None,
    ) -> None:
        self.token = secrets.token_urlsafe(32) if token is None else token
        if not _TOKEN.fullmatch(self.token):
            raise InputError("The token is too weak.", "Use 16 or more letters, digits and signs.")
        self._fence = Fence(map(Path, folders), [thrice.home, default_home(), machine_folder()])
        self.folders = self._fence.folders
        try:
            self._socket = socket.create_server(("127.0.0.1", port))
        except (OSError, OverflowError) as error:
            raise InputError(f"Port {port} cannot be used: {error}.", "Choose another.") from error
        self.port: int = self._socket.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        config = uvicorn.Config(
            Gate(self._app(thrice), self.token, self.port),
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            timeout_graceful_shutdown=3,
        )
        self._server = uvicorn.Server(config)

    def serve(self) -> None:
        """Until `stop`, or on the main thread until Ctrl+C."""
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        """Any thread may call it. Runs go on until `Thrice` is closed."""
        self._server.should_exit = True

    def _app(self, thrice: Thrice) -> FastAPI:
        app = FastAPI(
            title="Thrice",
            version=version("thrice"),
            docs_url=None,  # both pages load their scripts from other hosts
            redoc_url=None,
            dependencies=[Depends(HTTPBearer())],  # for the schema: the gate checks the token
            responses={"4XX": {"model": ErrorBody}, "5XX": {"model": ErrorBody}},
            generate_unique_id_function=lambda route: route.name,
        )
        runs = ServedRuns(thrice, self._fence)
        app.include_router(routes.run_routes(thrice, runs, lambda: self._server.should_exit))
        app.include_router(routes.change_routes(thrice, runs))
        app.include_router(routes.other_routes(thrice, self._fence))
        for kind in (ThriceError, RequestValidationError, HTTPException, Exception):
            app.add_exception_handler(kind, _explain)
        return app


def _explain(_request: Request, error: Exception) -> JSONResponse:
    match error:
        case ThriceError():
            return response_to(error)
        case RequestValidationError():
            problem = error.errors()[0]
            cause = f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}."
            return response_to(Refusal(422, cause, _SEE_THE_SCHEMA))
        case HTTPException():
            return response_to(Refusal(error.status_code, f"{error.detail}.", _SEE_THE_SCHEMA))
    return response_to(ThriceError(f"Thrice met an internal error: {error!r}.", "Try again."))
