SELECT
    catalogue.id AS document,
    text,
    start,
    (start + length(text))::INTEGER AS "end",
    type,
    value,
    earliest,
    latest,
    mod,
    quant,
    freq,
    flag,
    't' || row_number() OVER (PARTITION BY key, catalogue.id ORDER BY start) AS tid,
    't' || anchor AS anchor,
    key
FROM stored.times
JOIN stored.catalogue USING (key)
