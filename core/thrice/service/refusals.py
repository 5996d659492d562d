"""Every error leaves the service in one form: a `Problem`, under a fitting status."""

from fastapi.responses import JSONResponse

from thrice.errors import Conflict, InputError, ThriceError
from thrice.events import Frozen, Problem


class ErrorBody(Frozen):
    problem: Problem


class Refusal(InputError):
    def __init__(self, status: int, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.status = status


def response_to(error: ThriceError) -> JSONResponse:
    status = 409 if isinstance(error, Conflict) else {2: 400, 3: 503}.get(error.exit_code, 500)
    status = error.status if isinstance(error, Refusal) else status
    body = ErrorBody(problem=Problem.model_validate(error.as_problem()))
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse(body.model_dump(), status, headers)
