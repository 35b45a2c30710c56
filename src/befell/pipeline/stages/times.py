"""Time expressions."""

from collections.abc import Mapping

import pyarrow as pa

from befell.pipeline.analysis import Analysis
from befell.pipeline.stage import DocumentStage, Rows
from befell.records.documents import Json

TIMES = pa.schema(
    {
        "text": pa.string(),
        "start": pa.int32(),
        "type": pa.string(),
        "value": pa.string(),
        "earliest": pa.date32(),
        "latest": pa.date32(),
        **dict.fromkeys(("mod", "quant", "freq", "flag"), pa.string()),
        "anchor": pa.int32(),
    }
)


def annotations(analysis: Analysis) -> list[Json]:
    """The times as `extract` prints them. The anchor t0 is the article's date."""
    return [
        {
            "text": analysis.document.text[time.start : time.end],
            "start": time.start,
            "end": time.end,
            "type": time.type,
            "value": time.value,
            "earliest": time.earliest and time.earliest.isoformat(),
            "latest": time.latest and time.latest.isoformat(),
            "mod": time.mod,
            "quant": time.quant,
            "freq": time.freq,
            "flag": time.flag,
            "tid": f"t{number}",
            "anchor": None if time.anchor is None else f"t{time.anchor}",
        }
        for number, time in enumerate(analysis.times, 1)
    ]


def _rows(analysis: Analysis) -> Mapping[str, Rows]:
    text = analysis.document.text
    rows = [
        (text[time.start : time.end], *(getattr(time, name) for name in TIMES.names[1:]))
        for time in analysis.times
    ]
    return {"times": rows}


STAGE = DocumentStage(
    name="times",
    tables={"times": TIMES},
    code=("pipeline/stages/times.py", "timex/tagging.py", "data/times.npz", "data/tense.npz"),
    needs=("parse",),
    rows=_rows,
)
