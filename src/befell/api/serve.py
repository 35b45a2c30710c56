"""The explorer."""

import contextlib
import logging
import socket

import uvicorn

from befell.errors import InputError
from befell.store.snapshot import StorePath
from befell.web.app import create_app
from befell.web.edition import LiveStore
from befell.web.guards import HOSTS

logger = logging.getLogger(__name__)


def serve(store: StorePath, *, port: int = 8765) -> None:
    """Serve the explorer to this machine alone, until interrupted. Port 0 takes any free one."""
    live = LiveStore(store)
    try:
        listener = socket.create_server((HOSTS[0], port))
    except (OSError, OverflowError) as error:
        reason = getattr(error, "strerror", "there is no such port")
        raise InputError(f"Can't listen on port {port}: {reason}. Give another --port.") from error
    config = uvicorn.Config(create_app(live), log_level="warning", proxy_headers=False, ws="none")
    with listener, live.watched(), contextlib.suppress(KeyboardInterrupt):
        logger.info("Exploring %s at http://%s:%d/ (Ctrl+C stops)", store, *listener.getsockname())
        uvicorn.Server(config).run([listener])
