from .api.read import read as read
from .api.results import Results as Results
from .errors import BefellError as BefellError
from .records.documents import Document as Document
