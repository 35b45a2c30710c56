SELECT
    catalogue.id AS document,
    substring(text, start + 1, length) AS text,
    start,
    start + length AS "end",
    start + head_offset AS head_start,
    start + head_offset + head_length AS head_end,
    kind,
    type,
    cluster,
    max(name) OVER (PARTITION BY key, catalogue.id, cluster) AS name,
    key
FROM stored.entities
JOIN stored.texts USING (key)
JOIN stored.catalogue USING (key)
