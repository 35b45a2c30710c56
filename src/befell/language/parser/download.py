"""Find spaCy's English model, fetching it from conda-forge on first use."""

import asyncio
import hashlib
import importlib.util
import io
import logging
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rattler import Channel
from rattler.networking import Client
from rattler.package_streaming import download_to_writer, extract

from befell.errors import ModelError
from befell.language.parser.weights import MODEL, RELEASE
from befell.progress import progress_bar

PACKAGE = f"spacy-model-{RELEASE}-pyhd8ed1ab_0.conda"
SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
SIZE = 30_000_000  # roughly, for the bar
REMEDY = (
    f"Connect to the internet and try again, or install the model yourself with `python -m spacy "
    f"download {MODEL}`, or with `pip install` of its {RELEASE} wheel brought from another machine."
)

logger = logging.getLogger(__name__)


def find_model(cache: Path) -> Path:
    """The model's folder: the installed package's if there is one, else a copy in `cache`."""
    spec = importlib.util.find_spec(MODEL)
    if spec and spec.origin and (installed := Path(spec.origin).parent / RELEASE).is_dir():
        return installed
    folder = cache / RELEASE
    if not folder.is_dir():
        archive = _fetch()
        if (digest := hashlib.sha256(archive).hexdigest()) != SHA256:
            raise ModelError(f"The download of {RELEASE} has the wrong digest ({digest}). {REMEDY}")
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            (package := Path(scratch, PACKAGE)).write_bytes(archive)
            extract(package, Path(scratch, "package"))
            Path(scratch, "package", "site-packages", MODEL, RELEASE).rename(folder)
    return folder


def _fetch() -> bytes:
    logger.info("Downloading spaCy's %s (30 MB), once.", RELEASE)
    url = f"{Channel('conda-forge').base_url}noarch/{PACKAGE}"
    with progress_bar() as bar:
        task = bar.add_task(RELEASE, total=SIZE)

        class Counted(io.BytesIO):
            def write(self, data: bytes) -> int:  # type: ignore[override]
                bar.advance(task, len(data))
                return super().write(data)

        archive = Counted()
        # On a thread of its own, because a notebook's thread already runs an event loop.
        with ThreadPoolExecutor(1) as thread:
            download = thread.submit(asyncio.run, download_to_writer(Client(), url, archive))
            if error := download.exception():
                raise ModelError(f"Couldn't download {RELEASE}: {error}. {REMEDY}") from error
    return archive.getvalue()
