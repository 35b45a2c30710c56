"""Which format a file is in. Its content decides, and its suffix where that says nothing."""

import re

from befell.readers.files import File, UnreadableError
from befell.readers.formats import delimited


def _by_suffix(groups: dict[str, str]) -> dict[str, str]:
    return {suffix: value for value, suffixes in groups.items() for suffix in suffixes.split()}


# The values are modules of `formats`.
BY_BYTES = {b"%PDF-": "pdf", b"PAR1": "parquet", b"{\\rtf": "rtf", b"WARC/": "warc"}
BY_ZIP_MEMBER = {"word/document.xml": "docx", "xl/workbook.xml": "xlsx"}
_PROLOGUE = r"(?:\s|<\?[^>]*>|<!--(?s:.*?)-->)*+"
BY_OPENING = {
    re.compile(pattern, re.IGNORECASE): module
    for pattern, module in {
        rf"{_PROLOGUE}<(?:!DOCTYPE lewis|REUTERS )": "reuters",
        rf"{_PROLOGUE}<(?:!DOCTYPE )?TimeML": "timeml",
        r"\s*<(?s:.{0,4000}?)<(?:ppsarticle|accessionNo)": "factiva_xml",
        rf"{_PROLOGUE}<(?:!DOCTYPE html|html|head|body|meta|div|article)\b": "html",
        r'\s*(?:\[\s*)?\{\s*"': "json_text",
        r"\s*(?:DEV|TST\d)-MUC\d-\d{4}|\s*0\.\s+MESSAGE": "muc",
    }.items()
}
BY_SUFFIX = _by_suffix(
    {
        "json_text": ".json .jsonl .ndjson",
        "delimited": ".csv .tsv .tab",
        "html": ".html .htm .xhtml",
        "markdown": ".md .markdown",
        "reuters": ".sgm",
        "timeml": ".tml",
    }
)
NOT_READ = _by_suffix(
    {
        "save it as .xlsx or .csv": ".xls .xlsb .ods .numbers",
        "save it as .docx": ".doc .odt .pages",
        "save the page as .html": ".mht .mhtml .webarchive",
        "unpack it, or make it a .zip": ".7z .rar",
        "convert it to a table with a text column": ".xml .sgml .rss .feather .rds .dta .sqlite",
        "it holds no article": ".css .js .svg .png .jpg .jpeg .gif .webp .ico .py .r .ipynb .pptx",
    }
)
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
BINARY_SUFFIXES = frozenset({".xlsx", ".docx", ".pdf", ".parquet", ".zip"})


def recognise(file: File) -> str:
    """The module that reads a file which is no archive."""
    for magic, module in BY_BYTES.items():
        if file.head.startswith(magic):
            return module
    for pattern, module in BY_OPENING.items():
        if pattern.match(file.opening):
            return module
    if file.suffix in NOT_READ:
        raise unsupported(file)
    if file.suffix in BINARY_SUFFIXES:
        raise UnreadableError(f"not a {file.suffix} file: it is damaged, encrypted or misnamed")
    if len(CONTROL.findall(file.opening, 0, 2000)) > 3 + len(file.opening[:2000]) / 20:
        raise UnreadableError(
            "not text, or UTF-16 with no byte-order mark: set --encoding utf-16-le"
        )
    return BY_SUFFIX.get(file.suffix) or ("delimited" if delimited.is_table(file) else "text")


def unsupported(file: File) -> UnreadableError:
    """The refusal of a file whose suffix is in `NOT_READ`."""
    return UnreadableError(
        f"this {file.suffix} file isn't read: {NOT_READ[file.suffix]}", "unsupported"
    )
