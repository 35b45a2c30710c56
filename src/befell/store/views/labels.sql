-- The marks in the shape that `train` reads. Only a marked word was judged, so only it is
-- `annotated`: with an event if it was right, and without one if it was wrong.
SELECT c.id, c.date, t.text, m.events, m.annotated
FROM (
    SELECT
        key,
        coalesce(list({type: type, trigger: [start, "end"]} ORDER BY start, type)
            FILTER (correct), []) AS events,
        list([start, "end"] ORDER BY start) AS annotated
    FROM stored.marks GROUP BY key
) m
JOIN stored.catalogue c ON c.key = m.key
JOIN stored.texts t ON t.key = m.key
