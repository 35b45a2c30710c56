"""The words that news databases put around an article, in their interfaces' languages."""

import re

from befell.readers.words import word_set

WORD_COUNT = r"\d[\d,.' \xa0]*\s(?i:words?|wörter|mots|woorden|palabras|parole|palavras|слов|語)"
COPYRIGHT = re.compile(
    r"\W*(?:copyright|copr\b)|©|\(c\)"
    r"|.{0,150}\b(?:rights reserved|rechte vorbehalten|droits réservés)",
    re.IGNORECASE | re.DOTALL,
)
LABELLED = re.compile(r"([^\W\d_][\w /&'’-]{1,40}?)\s?:(?:\s+|$)(.*)", re.DOTALL)


def field_name(label: str) -> str:
    """A label as the name of a column: `Load-Date` is `load_date`."""
    return re.sub(r"\W+", "_", label.strip().lower())


NEXIS_BODY = word_set("body text textkörper corps texte cuerpo corpo hoofdtekst")
NEXIS_TITLE = word_set("headline überschrift titre kop")
NEXIS_HEADER = NEXIS_TITLE | word_set(
    """byline section length dateline highlight distribution source series name type edition
    guests anchors reporters autor rubrik länge auteur rubrique longueur origine_depeche encart
    lengte sectie autore sección longitud"""
)
# The first of these, as a line of its own or as a label, ends the article.
NEXIS_END_HEADINGS = word_set(
    """graphic classification correction grafik klassifizierung graphique classificatie
    clasificación classificazione"""
)
NEXIS_END_LABELS = word_set(
    """load_date correction_date publication_type journal_code ladedatum date_chargement
    date_de_chargement laaddatum fecha_de_carga"""
)
NEXIS_TRAILER = (
    NEXIS_END_HEADINGS
    | NEXIS_END_LABELS
    | word_set(
        """language notes url contact subject company ticker industry geographic organization person
    country state city document_type sprache langue taal idioma publikationstyp type_publication"""
    )
)
FACTIVA_CODES = {
    "HD": "title", "PD": "date", "SN": "source", "LP": "lead", "TD": "tail", "AN": "id",
    "SE": "section", "CLM": "column", "BY": "byline", "CR": "credit", "WC": "length",
    "ET": "time", "SC": "source_code", "ED": "edition", "PG": "page", "VOL": "volume",
    "LA": "language", "CY": "copyright", "CX": "correction", "CT": "contact", "RF": "reference",
    "ART": "graphic", "CO": "company", "IN": "industry", "NS": "subject", "RE": "region",
    "IPC": "descriptor_codes", "IPD": "descriptors", "DE": "keywords", "PUB": "publisher",
    "NGC": "group_code", "GC": "group",
}  # fmt: skip
FACTIVA_LANGUAGES = word_set(
    """english englisch anglais inglés inglese inglês german deutsch allemand french français
    spanish español italian italiano portuguese português dutch russian"""
)
BYLINE = re.compile(
    r"(?i:by|von|par|por|di|door)\s+[A-Z]|.*(?i:staff|correspondent|reporter|writer)s?$"
)
# ProQuest's labels can lose a space, so these are compared without any.
PROQUEST_ROLES = {
    label: role
    for role, labels in {
        "text": "fulltext volltext texteintégral textocompleto textointegral testocompleto",
        "title": "title titel titre título titolo",
        "source": """publicationtitle titelderpublikation publikationstitel titredepublication
            titredelapublication títulodepublicación títulodapublicação titolopubblicazione""",
        "date": """publicationdate publikationsdatum veröffentlichungsdatum erscheinungsdatum
            datedepublication fechadepublicación datadepublicação datadipubblicazione""",
        "citation": """publicationinfo publikationsinfo informationenzurpublikation
            informationsdepublication infosdepublication informacióndepublicación""",
    }.items()
    for label in labels.split()
}
