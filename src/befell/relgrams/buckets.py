"""Sort more integers than memory holds, by spreading them over files by range."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from befell.relgrams.pairs import Integers


def sort_in_buckets(
    batches: Iterable[Integers], edges: Integers, folder: Path
) -> Iterator[Integers]:
    """All the batches' values in order, as one array for each range between the `edges`."""
    paths = [folder / str(number) for number in range(len(edges) + 1)]
    lasts = [0] * len(paths)
    compressor = pa.Codec("zstd", 1)
    for batch in batches:
        batch.sort()
        for number, part in enumerate(np.split(batch, np.searchsorted(batch, edges))):
            if len(part):
                # Differences are small, and so pack well.
                steps, lasts[number] = np.diff(part, prepend=lasts[number]), part[-1]
                with paths[number].open("ab") as file:
                    file.write(compressor.compress(steps))
    for path in filter(Path.exists, paths):
        with pa.input_stream(path, "zstd") as file:
            values = np.cumsum(np.frombuffer(file.read(), np.int64))
        path.unlink()
        values.sort()
        yield values
