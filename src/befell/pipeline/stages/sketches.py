"""What is needed to recognise a document's near-copies."""

from collections.abc import Mapping

import pyarrow as pa

from befell.language.reprints import sketch
from befell.pipeline.analysis import Analysis
from befell.pipeline.stage import DocumentStage, Rows


def _rows(analysis: Analysis) -> Mapping[str, Rows]:
    """Only prose is sketched: reprints differ in their datelines and credits."""
    parse = analysis.parse
    words = [
        word
        for sentence, prose in zip(parse.sentences, parse.prose, strict=True)
        if prose
        for word in parse.lowers[sentence.start : sentence.stop]
        if word[0].isalnum()
    ]
    return {"sketches": [(sketch(words or parse.lowers).astype("<u4").tobytes(),)]}


STAGE = DocumentStage(
    name="sketches",
    tables={"sketches": pa.schema({"sketch": pa.binary()})},
    code=("pipeline/stages/sketches.py",),
    needs=("parse",),
    rows=_rows,
)
