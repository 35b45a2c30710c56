-- A row for each mention of each incident, less those that were marked wrong.
SELECT
    m.incident,
    m.event,
    CASE WHEN m.event IS NULL THEN concat(i.schema, '-', printf('%016x', m.key)) END AS instance,
    c.id AS document,
    c.date,
    c.source,
    substring(t.text, m.start + 1, m."end" - m.start) AS trigger,
    m.start,
    m."end",
    substring(t.text, m.sentence_start + 1, m.sentence_end - m.sentence_start) AS sentence_text,
    m.counts,
    m.rank,
    m.key
FROM stored.incident_mentions m
ANTI JOIN (FROM stored.marks WHERE NOT correct) w ON w.key = m.key AND w.event = m.event
JOIN stored.incidents i ON i.id = m.incident
JOIN stored.catalogue c ON c.key = m.key
JOIN stored.texts t ON t.key = m.key
