-- The audit's verdicts. `sampled` is false for an event that the user picked out.
SELECT m.event, c.id AS document, m.type, m.correct, m.sample IS NOT NULL AS sampled,
    substring(t.text, m.start + 1, m."end" - m.start) AS trigger, m.start, m."end", m.key
FROM stored.marks m
JOIN stored.catalogue c ON c.key = m.key
JOIN stored.texts t ON t.key = m.key
