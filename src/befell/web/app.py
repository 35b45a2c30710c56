"""The explorer's addresses."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import BinaryIO
from urllib.parse import parse_qsl

import duckdb
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from befell.errors import BefellError, InputError
from befell.records.documents import Json
from befell.web.downloads import download
from befell.web.edition import Edition, LiveStore
from befell.web.guards import HOSTS, SameSite
from befell.web.pages import articles, audit, listings, overview, relgrams, schemas
from befell.web.queries import NotFoundError, Query
from befell.web.rendering import STATIC, address, render

Page = Callable[[Edition, Query], Json]
Endpoint = Callable[[Request], Awaitable[Response]]

MOST_POSTED = 1 << 20  # bytes
# A page's template has the name of its function.
PAGES: dict[str, Page] = {
    "/": overview.overview,
    "/schemas": schemas.schemas,
    "/schemas/{id}": schemas.schema,
    "/relgrams": relgrams.relgrams,
    "/relgram": relgrams.relgram,
    "/events": listings.events,
    "/incidents": listings.incidents,
    "/incidents/{id}": listings.incident,
    "/articles": articles.articles,
    "/articles/{key}": articles.article,
    "/rejected": articles.rejected,
    "/paste": articles.pasted,
    "/audit": audit.audit,
}


def create_app(store: LiveStore) -> Starlette:
    """The explorer of one store."""
    app = Starlette(
        routes=[
            *(Route(path, _showing(page)) for path, page in PAGES.items()),
            Route("/paste", _showing(articles.pasted), methods=["POST"]),
            Route("/marks", _mark, methods=["POST"]),
            Route("/download/{view}.{format}", _download),
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        middleware=[
            Middleware(TrustedHostMiddleware, allowed_hosts=HOSTS),
            Middleware(SameSite),
        ],
        exception_handlers=dict.fromkeys((BefellError, HTTPException), _refusal),
    )
    app.state.store = store
    return app


def _showing(page: Page) -> Endpoint:
    def show(request: Request, query: Query) -> Response:
        store = request.app.state.store
        try:
            context = page(store.edition, {**query, **request.path_params})
        except duckdb.IOException:  # a run has just deleted this version's files
            store.refresh()
            context = page(store.edition, {**query, **request.path_params})
        return _respond(request, page.__name__, context | {"query": query})

    async def endpoint(request: Request) -> Response:
        return await run_in_threadpool(show, request, await _parameters(request))

    return endpoint


async def _mark(request: Request) -> Response:
    store, form = request.app.state.store, await _parameters(request)
    mark = await run_in_threadpool(audit.read_mark, store.edition, form)
    await run_in_threadpool(store.mark, mark)
    if "article" in form:
        back = address("/articles", mark["key"], at=mark["start"], fragment="here")
    else:
        back = address("/audit", type=form.get("type"))
    return RedirectResponse(back, 303)


def _download(request: Request) -> Response:
    view, suffix = request.path_params["view"], f".{request.path_params['format']}"
    query = _given(request.query_params.items())
    file = download(request.app.state.store.edition, view, suffix, query)
    headers = {
        "Content-Disposition": f'attachment; filename="{view}{suffix}"',
        "Content-Length": str(file.tell()),
    }
    return StreamingResponse(_blocks(file), headers=headers, media_type="application/octet-stream")


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while block := file.read(1 << 20):
            yield block


async def _parameters(request: Request) -> Query:
    if request.method != "POST":
        return _given(request.query_params.items())
    body = b""
    async for block in request.stream():
        body += block
        if len(body) > MOST_POSTED:
            raise HTTPException(413, "That is too long. Save it as a file for `befell extract`.")
    return _given(parse_qsl(body.decode(errors="replace")))


def _given(pairs: Iterable[tuple[str, str]]) -> Query:
    """The fields that were filled in."""
    cleaned = ((name, value.replace("\0", " ").strip()) for name, value in pairs)
    return {name: value for name, value in cleaned if value}


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    else:
        status = 400 if isinstance(error, InputError) else 500
        status, message = 404 if isinstance(error, NotFoundError) else status, str(error)
    return _respond(request, "refusal", {"message": message, "status": status}, status)


def _respond(request: Request, template: str, context: Json, status: int = 200) -> Response:
    frame = {"path": request.url.path, "name": request.app.state.store.root.name}
    return HTMLResponse(render(template, frame | context, served=True), status)
