"""Every error as an RFC 9457 problem document, with its cause and its cure."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ExceptionHandler

from ladder_core.documents.service import ProblemDocument
from ladder_core.errors import LadderError, PatchRefused, UsageError
from ladder_core.store.database import OUTAGES, outage_words
from ladder_core.text import plain

log = logging.getLogger("ladder")

PROBLEM_TYPE = "application/problem+json"


class HttpProblem(LadderError):
    def __init__(
        self, status: int, cause: str, cure: str, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(cause, cure)
        self.status = status
        self.headers = headers


def problem_response(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        cause = f"There is no route for {request.method} {request.url.path}."
        cure = "Check the method and the path; /openapi.json lists the routes."
        error = HttpProblem(error.status_code, cause, cure, error.headers)
    problem = as_problem(error)
    headers = {"Retry-After": "5"} if problem.status == 503 else {}
    title = HTTPStatus(problem.status).phrase
    document = ProblemDocument(title=title, status=problem.status, detail=detail_of(problem))
    content = document.model_dump_json()
    return Response(content, problem.status, {**headers, **(problem.headers or {})}, PROBLEM_TYPE)


def detail_of(problem: HttpProblem) -> str:
    return plain(str(problem)).strip()


def as_problem(error: Exception) -> HttpProblem:
    match error:
        case HttpProblem():
            return error
        case PatchRefused():
            return HttpProblem(422, error.cause, error.cure)
        case UsageError():  # The request is sound, but the repository's configuration is not.
            return HttpProblem(409, error.cause, error.cure)
        case LadderError():
            return HttpProblem(503, error.cause, error.cure)
        case _ if isinstance(error, OUTAGES):
            # Its words hold its address and user, and a caller with no token can get this far.
            log.warning("The database failed: %s.", outage_words(error))
            cure = "Try again shortly; the service's log has the cause."
            return HttpProblem(503, "The database failed: it is down, full or overloaded.", cure)
        case OSError():
            log.error("%s", error)
            cure = "Try again once the operator has fixed it; the service's log names the file."
            return HttpProblem(
                503, f"The service's machine failed: {error.strerror or error}.", cure
            )
        case ClientDisconnect():
            return HttpProblem(400, "The request was cut short.", "Send it again.")
    return HttpProblem(500, "Ladder hit an error of its own.", "The service's log has the details.")


HANDLERS: dict[type[Exception], ExceptionHandler] = dict.fromkeys(
    (LadderError, *OUTAGES, OSError, ClientDisconnect, Exception), problem_response
)
