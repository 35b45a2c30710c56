-- A stored row counts the pairs at exactly its distance; a row here, those within it.
SELECT
    t1,
    t2,
    windows.size::INTEGER AS dist,
    sum(count)::BIGINT AS count,
    sum(e11)::BIGINT AS e11,
    sum(e12)::BIGINT AS e12,
    sum(e21)::BIGINT AS e21,
    sum(e22)::BIGINT AS e22
FROM stored.bigrams
JOIN generate_series(1, 10) AS windows (size) ON bigrams.dist <= windows.size
GROUP BY t1, t2, windows.size
