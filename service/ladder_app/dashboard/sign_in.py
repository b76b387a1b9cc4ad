"""Signing in, with GitHub or with a token, and signing out."""

import re
from urllib.parse import urlencode, urlsplit

from starlette.responses import RedirectResponse, Response

from ladder_app.dashboard.cookies import Cookie, give_cookie
from ladder_app.dashboard.viewers import admit, viewer_of
from ladder_app.dashboard.visits import Visit
from ladder_app.github.setup.operator import note_sign_in
from ladder_app.github.setup.sign_in import authorisation_address, user_token
from ladder_app.web.problems import HttpProblem
from ladder_core.store.sessions import end_session

_AGAIN = "Sign in again, with cookies allowed."


def ask_to_sign_in(visit: Visit) -> Response:
    if visit.request.method == "POST":
        refusal = "Your sign-in had expired, so that was not saved. Sign in, and send it again."
        # A form's own address may show no page.
        page = urlsplit(visit.request.headers.get("referer", ""))._replace(scheme="", netloc="")
        return _page(visit, _ours(page.geturl()), 403, refusal)
    return visit.go_to("/sign-in", next=visit.place)


def choices(visit: Visit) -> Response:
    return _page(visit, _ours(visit.request.query_params.get("next", "")))


def with_token(visit: Visit) -> Response:
    onward = _ours(visit.form.get("next", ""))
    if cookie := admit(visit.app, "token", visit.form.get("token", "").strip()):
        return _arrive(visit, cookie, onward)
    refusal = "This service knows no such token, or it was revoked."
    if visit.app.signs_people_in:
        refusal += " For a repository that the App is on, sign in with GitHub."
    return _page(visit, onward, 403, refusal)


def to_github(visit: Visit) -> Response:
    _require_app(visit)
    state = visit.cookie.proof("state") + _ours(visit.request.query_params.get("next", ""))
    address = authorisation_address(visit.app, state, visit.cookie.proof("verifier"))
    return _with(visit, visit.cookie, RedirectResponse(address, 303))


def from_github(visit: Visit) -> Response:
    _require_app(visit)
    query = visit.request.query_params
    proof, slash, onward = query.get("state", "").partition("/")
    if not visit.cookie.proves("state", proof):
        raise HttpProblem(403, "This sign-in did not start in this browser.", _AGAIN)
    if "code" not in query:
        raise HttpProblem(
            403, "GitHub did not authorise the App.", "Sign in again, and agree to it."
        )
    token = user_token(visit.app, query["code"], visit.cookie.proof("verifier"))
    if not (token and (cookie := admit(visit.app, "github", token))):
        raise HttpProblem(403, "GitHub's code has expired, or was used before.", _AGAIN)
    if viewer := viewer_of(visit.app, cookie):
        note_sign_in(visit.app.runtime.settings, visit.cookie.proof("operator"), viewer.name)
    return _arrive(visit, cookie, _ours(slash + onward))


def sign_out(visit: Visit) -> Response:
    return _arrive(visit, Cookie(), "/sign-in")


def _page(visit: Visit, onward: str, status: int = 200, refusal: str = "") -> Response:
    # By way of the public address, since the cookie must be there when GitHub sends them back.
    public_url = visit.app.runtime.settings.public_url or ""
    github = f"{public_url}/sign-in/github?{urlencode({'next': onward})}"
    page = visit.show("sign-in", status, onward=onward, github=github, refusal=refusal)
    return _with(visit, visit.cookie, page)


def _arrive(visit: Visit, cookie: Cookie, onward: str) -> Response:
    end_session(visit.app.runtime.engine, visit.cookie.session)
    return _with(visit, cookie, visit.go_to(onward))


def _with(visit: Visit, cookie: Cookie, response: Response) -> Response:
    give_cookie(response, cookie, visit.request, visit.app.runtime.settings)
    return response


def _ours(path: str) -> str:
    """Where to go afterwards. Never another site."""
    return path if re.fullmatch(r"/(repos/[!-~]{1,500}|jobs|setup)", path) else "/"


def _require_app(visit: Visit) -> None:
    if not visit.app.signs_people_in:
        cure = "Use a token, or set LADDER_GITHUB_CLIENT_ID and LADDER_GITHUB_CLIENT_SECRET."
        raise HttpProblem(404, "This server has no GitHub App to sign in with.", cure)
