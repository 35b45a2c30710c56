SELECT
    a.event,
    c.id AS document,
    a.role,
    a.text,
    a.name,
    substring(a.text, a.head_offset + 1, a.head_length) AS head,
    a.type,
    a.entity,
    a.value,
    a.count,
    a.confidence / 100 AS confidence,
    a.inferred,
    a.start,
    a.start + a.length AS "end",
    a.start + a.head_offset AS head_start,
    a.start + a.head_offset + a.head_length AS head_end,
    a.key
FROM stored.arguments a
JOIN stored.catalogue c ON c.key = a.key
WHERE a.event NOT IN (SELECT event FROM stored.marks WHERE NOT correct)
