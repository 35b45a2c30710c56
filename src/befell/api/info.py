"""What a store holds, and how it was made."""

from befell.records.documents import Json
from befell.store.manifest import FORMAT
from befell.store.snapshot import Snapshot, StorePath

COUNTED = ("events", "incidents", "schemas")


def info(store: StorePath) -> Json:
    """A store's contents, settings and stages, any unfinished run, and any damaged files."""
    snapshot = Snapshot(store)
    version, draft = snapshot.version, snapshot.manifest.draft
    damaged = snapshot.damaged()
    outputs = next(iter(version.shards.values()), {}) | version.corpus
    return ({} if damaged else summarise(snapshot)) | {
        "format": FORMAT,
        "version": version.number,
        "release": version.release,
        "settings": version.settings,
        "stages": {name: made.fingerprint for name, made in outputs.items() if made.fingerprint},
        "shards": len(version.shards),
        "bytes": sum(file.size for _, file in version.files()),
        "damaged": damaged,
        "unfinished": draft
        and {
            "shards": len(draft.shards),
            "parsed": sum("parse" in outputs for outputs in draft.shards.values()),
        },
    }


def summarise(snapshot: Snapshot) -> Json:
    """How many documents there are, what was found in them, and what was set aside."""
    with snapshot.connect() as db:
        documents, copies, undated, first, last = db.execute(
            """SELECT count(*), count(*) FILTER (key != original), count(*) FILTER (date IS NULL),
                      min(date)::VARCHAR, max(date)::VARCHAR FROM stored.catalogue"""
        ).fetchall()[0]
        clashes = db.execute(
            "SELECT id FROM stored.catalogue GROUP BY id HAVING count(*) > 1 ORDER BY id"
        ).fetchall()
        rejected = db.execute("SELECT reason, count(*) FROM rejected GROUP BY 1 ORDER BY 1")
        reasons = dict(rejected.fetchall())
    files = snapshot.version.files()
    return {
        "documents": documents,
        "near_copies": copies,
        "undated": undated,
        "dates": [first, last] if first else None,
        **{name: sum(file.rows for table, file in files if table == name) for name in COUNTED},
        "rejected": reasons,
        "clashing_ids": [clash for (clash,) in clashes],
    }
