from .api.info import info as info
from .api.read import read as read
from .api.results import Results as Results
from .api.run import remove as remove
from .api.run import run as run
from .api.sql import sql as sql
from .errors import BefellError as BefellError
from .records.documents import Document as Document
