"""What keeps other sites, open in the same browser, away from the store."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOSTS = ("127.0.0.1", "localhost")
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class SameSite:
    """Middleware that refuses what other sites post, and tells browsers to share nothing."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Pass a request on, or refuse it."""

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app = self.app
        if scope.get("method", "GET") not in ("GET", "HEAD") and _is_foreign(Headers(scope=scope)):
            app = PlainTextResponse("Only the explorer's own pages may post to it.", 403)
        await app(scope, receive, send_guarded)


def _is_foreign(headers: Headers) -> bool:
    """Browsers say where a post comes from. A program that says nothing is the user's own."""
    own = f"http://{headers.get('host')}"
    site = headers.get("sec-fetch-site", "same-origin")
    return headers.get("origin", own) != own or site not in ("same-origin", "none")
