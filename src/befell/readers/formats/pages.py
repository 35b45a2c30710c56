"""The article in a web page. Trafilatura finds it; this trims what is not its prose."""

import itertools
import re
import warnings
from urllib.parse import urljoin, urlsplit

from lxml.html import HtmlElement

from befell.readers.articles import Article, tidy
from befell.readers.dates import find_date

with warnings.catch_warnings(action="ignore"):  # its downloader, unused here, asks for PySocks
    import trafilatura

BYLINE = re.compile(r"(?i)(?<![a-z])(?:byline|submitted|timestamp)(?![a-z])")
FURNITURE = re.compile(
    rf"{BYLINE.pattern}|(?<![a-z])(?:dek|standfirst|subtitle|sub-?headline|caption|credit)(?![a-z])"
)
FURNITURE_CHARACTERS = 500  # a longer element only holds such a thing
TITLE_BREAK = re.compile(r"\s[|–—·»-]\s")
LISTING_PATH = re.compile(
    r"(?i)/?(?:index\.\w+)?|.*/(?:tags?|category|categories|topics?|authors?|search|page)/[^/]*/?"
)
COMMENTS = re.compile(r"(?i)(?:readers?'? )?comments|leave a (?:reply|comment)")
HEADINGS = ("h1", "h2", "h3")


def read_page(markup: str | bytes, url: str | None = None) -> Article:
    """A page's main text, headline, publication date and site."""
    return _extract(_load(markup), url)


def read_crawled_page(markup: bytes, url: str) -> Article | None:
    """As `read_page`, but None for a page that only lists or leads to articles."""
    address = urlsplit(url)
    if LISTING_PATH.fullmatch(address.path) and not re.search(r"\b(?:p|id)=", address.query):
        return None
    tree = _load(markup)
    article = _extract(tree, url)
    lead = max(list(article.paragraphs)[:3], key=len, default="")
    return article if lead and not _is_teaser(tree, lead, url) else None


def _load(markup: str | bytes) -> HtmlElement:
    tree = trafilatura.load_html(markup)
    return HtmlElement() if tree is None else tree


def _extract(tree: HtmlElement, url: str | None) -> Article:
    # An extensive search would date an undated page by its copyright line.
    dating = {"original_date": True, "extensive_search": False}
    about = trafilatura.extract_metadata(tree, url, dating)
    title, site = _title_and_site(tree, about.title, about.sitename)
    date = find_date(about.date or "")
    for element in tree.xpath("//body//*[@class] | //figcaption"):
        named = element.tag == "figcaption" or FURNITURE.search(element.get("class", ""))
        if named and len(tidy(element.text_content())) < FURNITURE_CHARACTERS:
            if BYLINE.search(element.get("class", "")):
                date = date or find_date(tidy(element.text_content()))
            element.drop_tree()
    _drop_sidebars(tree)
    text = trafilatura.extract(tree, url, include_comments=False, include_tables=False) or ""
    lines = [tidy(line).removeprefix("- ") for line in text.splitlines()]
    # Above the text, such a line is a link to the comments and not their heading.
    start = next((n for n, line in enumerate(lines) if len(line) > 80), 0)
    lines[start:] = itertools.takewhile(lambda line: not COMMENTS.fullmatch(line), lines[start:])
    paragraphs = [line for line in lines if line not in ("", "-", title, about.title)]
    fields = {"url": url or about.url, "byline": about.author}
    return Article(paragraphs, title, date, site, url, fields)


def _drop_sidebars(tree: HtmlElement) -> None:
    """Remove what is named a sidebar, unless it is a wrapper that holds the article too."""

    def prose(element: HtmlElement) -> int:
        return sum(len(paragraph.text_content()) for paragraph in element.iter("p"))

    total = prose(tree)
    for element in tree.xpath("//body//*[contains(@id, 'sidebar') or contains(@class, 'sidebar')]"):
        if element.find(".//h1") is None and prose(element) < total / 2:
            element.drop_tree()


def _title_and_site(
    tree: HtmlElement, title: str | None, site: str | None
) -> tuple[str | None, str | None]:
    """The headline that readers see, rather than the one for sharing, and the site's name."""
    window = tidy(tree.findtext(".//title") or "")
    headlines = (tidy(heading.text_content()) for heading in tree.iter("h1"))
    title = next((it for it in headlines if it and it != site and window.startswith(it)), title)
    parts = TITLE_BREAK.split(window.removeprefix(title or ""))
    if len(parts) > 1 and (not site or re.fullmatch(r"[a-z0-9.-]+\.[a-z]+", site)):
        site = parts[-1]
    return title, site


def _is_teaser(tree: HtmlElement, lead: str, url: str) -> bool:
    """Whether the heading over the page's first prose is a link to another page."""
    heading = None
    for element in tree.iter(*HEADINGS, "p", "li"):
        if element.tag in HEADINGS:
            heading = element
        elif lead[:60] in tidy(element.text_content()):
            break
    else:
        return False
    if heading is None or heading.tag == "h1":
        return False
    targets = (urlsplit(urljoin(url, link)).path for link in heading.xpath(".//a/@href"))
    return any(target.strip("/") != urlsplit(url).path.strip("/") for target in targets)
