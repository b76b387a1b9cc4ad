"""The OpenAPI description, made from the table of operations and the documents' own types."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from ladder_app.github.setup.manifest import WEBHOOK_PATH
from ladder_app.web.attempts import KEY_PATTERN
from ladder_app.web.endpoints import ENDPOINTS, Endpoint
from ladder_app.web.problems import PROBLEM_TYPE
from ladder_core import __version__
from ladder_core.documents.service import HealthDocument, ProblemDocument

Json = dict[str, Any]
Reference = Callable[[type[BaseModel], JsonSchemaMode], Json]

_TEXT = {"type": "string"}
_BEARER = {"type": "http", "scheme": "bearer"}
_PROBLEMS = {
    400: "The body is not JSON, or a header is malformed.",
    401: "No token or signature, or one that is not valid.",
    403: "The GitHub App was removed from the repository, or suspended.",
    404: "The token is for another repository, or there is no such thing.",
    409: "The repository has no usable configuration or environment, or the attempt is given up.",
    413: "The body is too large.",
    422: "A wrong field, a patch that does not apply, an unknown base or a key that was reused.",
    429: "The server is full.",
    503: "The database, the disk or the remote failed, or the service is stopping.",
}
_HEADERS = {
    "Idempotency-Key": "For a day, the same key and body give the same attempt.",
    "Prefer": "`wait=N`: answer 202 if there is no verdict in N seconds. `respond-async`: at once.",
    "If-None-Match": "The ETag of the plan that the caller has.",
    "X-Hub-Signature-256": "The body's HMAC under the webhook secret.",
    "ETag": "Names this version of the plan.",
    "Location": "The path to poll.",
    "Content-Location": "The path at which the attempt can be read again.",
    "Retry-After": "Seconds to wait.",
}


@cache
def description() -> Json:
    documents = [answer.document for endpoint in ENDPOINTS for answer in endpoint.answers.values()]
    models: list[tuple[type[BaseModel], JsonSchemaMode]] = [
        (kind, "serialization") for kind in (ProblemDocument, *documents) if kind
    ]
    models += [(endpoint.body, "validation") for endpoint in ENDPOINTS if endpoint.body]
    found, schemas = models_json_schema(models, ref_template="#/components/schemas/{model}")

    def reference(kind: type[BaseModel], mode: JsonSchemaMode) -> Json:
        return {"schema": found[kind, mode]}

    paths: Json = {WEBHOOK_PATH: {"post": _webhook(reference)}, **_for_operators(reference)}
    for endpoint in ENDPOINTS:
        paths.setdefault(endpoint.path, {})[endpoint.method.lower()] = _operation(
            endpoint, reference
        )
    return {
        "openapi": "3.1.0",
        "info": {"title": "Ladder", "version": __version__},
        "paths": paths,
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {"token": _BEARER, "metrics": _BEARER},
        },
    }


def _operation(endpoint: Endpoint, reference: Reference) -> Json:
    guarded, body, query = endpoint.path.startswith("/v1/"), endpoint.body, endpoint.query
    names = re.findall(r"{(\w+)}", endpoint.path)
    parameters = [{"in": "path", "name": name, "required": True, "schema": _TEXT} for name in names]
    for name, schema in query.model_json_schema()["properties"].items() if query else ():
        parameters.append({"in": "query", "name": name, "schema": schema})
    problems = {503, *endpoint.problems}
    problems.update((401, 403) if guarded else (), (404,) if names else ())
    problems.update((400, 413, 422) if body else (), (422,) if query else ())
    responses = _problems(problems, reference)
    for status, answer in endpoint.answers.items():
        responses[str(status)] = _response(answer.meaning, answer.headers)
        if answer.document:
            content = {"application/json": reference(answer.document, "serialization")}
            responses[str(status)]["content"] = content
    described: Json = {
        "operationId": endpoint.handler.__name__,
        "summary": endpoint.summary,
        "security": [{"token": []}] if guarded else [],
        "parameters": [*parameters, *map(_header, endpoint.headers)],
        "responses": dict(sorted(responses.items())),
    }
    if body:
        described["requestBody"] = {
            "required": any(field.is_required() for field in body.model_fields.values()),
            "content": {"application/json": reference(body, "validation")},
        }
    return described


def _webhook(reference: Reference) -> Json:
    return {
        "operationId": "post_delivery",
        "summary": "Take a delivery from GitHub",
        "parameters": [{**_header("X-Hub-Signature-256"), "required": True}],
        "requestBody": {"content": {"application/json": {"schema": {"type": "object"}}}},
        "responses": {
            "202": _response("It is stored."),
            **_problems((400, 401, 413, 503), reference),
        },
    }


def _for_operators(reference: Reference) -> Json:
    def get(name: str, summary: str, content: Json, *problems: int) -> Json:
        answer = {**_response("Here it is."), "content": content}
        responses = {"200": answer, **_problems(problems, reference)}
        return {"operationId": name, "summary": summary, "security": [], "responses": responses}

    health = {"application/json": reference(HealthDocument, "serialization")}
    anything = {"application/json": {"schema": {"type": "object"}}}
    metrics = get("get_metrics", "Read Prometheus metrics", {"text/plain": {"schema": _TEXT}}, 401)
    return {
        "/readyz": {"get": get("get_readiness", "See that this server can take work", health, 503)},
        # It takes a token only if LADDER_METRICS_TOKEN is set.
        "/metrics": {"get": {**metrics, "security": [{}, {"metrics": []}]}},
        "/openapi.json": {"get": get("get_description", "Read this description", anything)},
    }


def _problems(statuses: Iterable[int], reference: Reference) -> Json:
    content = {PROBLEM_TYPE: reference(ProblemDocument, "serialization")}
    return {
        str(status): {
            **_response(_PROBLEMS[status], ["Retry-After"] if status in (429, 503) else []),
            "content": content,
        }
        for status in statuses
    }


def _response(meaning: str, headers: Iterable[str] = ()) -> Json:
    sent = {
        header: {"description": _HEADERS[header], "required": True, "schema": _TEXT}
        for header in headers
    }
    return {"description": meaning, "headers": sent}


def _header(name: str) -> Json:
    schema = {**_TEXT, "pattern": KEY_PATTERN} if name == "Idempotency-Key" else _TEXT
    return {"in": "header", "name": name, "description": _HEADERS[name], "schema": schema}
