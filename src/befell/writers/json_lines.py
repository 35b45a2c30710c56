"""Values as JSON, the same on the screen and in a file."""

import datetime
import decimal
import json
import math


def to_json(value: object) -> str:
    """One line of valid JSON, with dates and times in ISO 8601."""
    try:
        return json.dumps(value, ensure_ascii=False, allow_nan=False, default=_jsonable)
    except ValueError:  # rare, so most rows are spared the walk
        return json.dumps(plain_numbers(value), ensure_ascii=False, default=_jsonable)


def plain_numbers(value: object) -> object:
    """A value whose numbers JSON can hold. SQL's sums are decimals, and NaN becomes text."""
    if isinstance(value, decimal.Decimal):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if isinstance(value, dict):
        return {name: plain_numbers(item) for name, item in value.items()}
    return list(map(plain_numbers, value)) if isinstance(value, list | tuple) else value


def _jsonable(value: object) -> object:
    if isinstance(value, decimal.Decimal):
        return plain_numbers(value)
    return value.isoformat() if isinstance(value, datetime.date) else str(value)
