-- A row for each thing that happened. Mentions that were marked wrong are in no count.
WITH kept AS (
    -- A copy counts as its original's outlet, or as that article where the outlet is unknown.
    SELECT m.*, c.id AS document, c.date, c.source, coalesce(o.source, o.original::VARCHAR) AS voice
    FROM stored.incident_mentions m
    ANTI JOIN (FROM stored.marks WHERE NOT correct) w ON w.key = m.key AND w.event = m.event
    JOIN stored.catalogue c ON c.key = m.key
    JOIN stored.catalogue o ON o.key = m.copy_of
), totals AS (
    SELECT
        incident AS id, min(date) AS reported, count(DISTINCT key) AS reports,
        count(DISTINCT voice) AS sources, count(*) AS mentions, min(rank) AS rank
    FROM kept GROUP BY ALL
), figures AS (
    -- Tolls rise, so of one day's reports the highest is taken for the latest.
    SELECT
        incident AS id,
        list(
            {role: role, count: count, document: document, source: source, date: date}
            ORDER BY date DESC, count DESC, role, document
        ) AS counts
    FROM (
        SELECT incident, document, source, date, figure.role, max(figure.count) AS count
        FROM (SELECT *, unnest(counts) AS figure FROM kept) GROUP BY ALL
    )
    GROUP BY ALL
)
SELECT
    i.id,
    i.type,
    coalesce(i.earliest, reported) AS date,
    i.time,
    i.earliest,
    i.latest,
    reported,
    i.place,
    i.region,
    i.country,
    i.latitude,
    i.longitude,
    i.participants,
    list_filter(figures.counts, lambda figure: figure.role = 'Victim')[1].count AS toll,
    coalesce(figures.counts, []) AS counts,
    i.keywords,
    reports,
    sources,
    mentions,
    i.schema,
    substring(t.text, m.sentence_start + 1, m.sentence_end - m.sentence_start) AS sentence_text,
    m.document,
    m.start,
    m."end",
    m.key
FROM stored.incidents i
JOIN totals USING (id)
LEFT JOIN figures USING (id)
JOIN kept m ON m.incident = i.id AND m.rank = totals.rank
JOIN stored.texts t ON t.key = m.key
