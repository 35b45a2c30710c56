-- What the incidents stage reads from a store: the mentions of what happened, with their parties.

CREATE TEMP TABLE chain_names AS
SELECT key, cluster, name, type FROM stored.entities WHERE name IS NOT NULL;

CREATE TEMP TABLE event_parties AS
SELECT
    a.key, event, role, a.name, coalesce(a.name = n.name, false) AS named,
    CASE WHEN NOT inferred THEN count END AS count, start
FROM stored.arguments a LEFT JOIN chain_names n ON n.key = a.key AND n.cluster = a.entity;

-- The clauses of each sure instance that say what happened.
CREATE TEMP TABLE instance_clauses AS
SELECT key, schema, fillers, start, p."end", p.sentence, participants, e.id IS NOT NULL AS typed
FROM (SELECT *, unnest(verbs) AS start FROM stored.instances WHERE confidence >= 50)
JOIN stored.predications p USING (key, start)
LEFT JOIN stored.events e USING (key, start)
WHERE NOT negated AND NOT hypothetical;

-- An instance is told by its first such clause, unless it is already told by typed events.
CREATE TEMP TABLE told_instances AS
SELECT key, schema, min(start) AS start, min("end") AS "end", min(sentence) AS sentence
FROM instance_clauses GROUP BY ALL HAVING count(DISTINCT start) > 1 AND avg(typed::INT) < 0.5;

CREATE TEMP TABLE instance_parties AS
SELECT DISTINCT
    c.key, c.schema,
    CASE
        WHEN x.temporal THEN 'Time'
        WHEN x.types[1] = 'location' AND x.role IN ('in', 'at', 'near') THEN 'Place'
        ELSE [a.role FOR a IN s.actors IF a.id IN [f.actor FOR f IN fillers IF f.start = x.start]][1]
    END AS role,
    coalesce(n.name, x.word) AS name, n.name IS NOT NULL AS named, NULL::BIGINT AS count, x.start
FROM (SELECT *, unnest(participants) AS x FROM instance_clauses) c
JOIN told_instances t USING (key, schema)
JOIN stored.schemas s ON s.id = c.schema
LEFT JOIN chain_names n ON n.key = c.key AND n.cluster = x.cluster
WHERE x.word != '' AND (c.start = t.start OR NOT x.temporal);

CREATE TEMP TABLE instance_days AS
SELECT t.key, schema, arg_min({value: value, earliest: earliest, latest: latest}, w.start) AS days
FROM told_instances t
JOIN instance_parties p USING (key, schema)
JOIN stored.times w ON w.key = p.key AND p.start BETWEEN w.start - 12 AND w.start + length(w.text)
WHERE role = 'Time' AND earliest IS NOT NULL AND latest IS NOT NULL
GROUP BY ALL;

-- Triggers that only describe something else: "the War Powers Act", a lone "bankruptcy judge".
CREATE TEMP TABLE modifiers AS
SELECT key, id
FROM (SELECT *, count(*) OVER (PARTITION BY key, cluster) = 1 AS lone FROM stored.events) e
JOIN stored.entities n USING (key)
WHERE e.start >= n.start AND e."end" < n.start + head_offset + head_length AND (
    e.start >= n.start + head_offset AND n.type IS DISTINCT FROM 'activity'
    OR lone AND n.type IN ('person', 'organization') AND NOT suffix(lower(trigger), 'ed')
);

-- `id` is an event's, or a schema's.
CREATE TEMP TABLE told AS
SELECT
    t.* EXCLUDE (sentence), s.start AS sentence_start, s."end" AS sentence_end,
    coalesce(p.form NOT IN ('active', 'passive'), true) AS noun
FROM (
    SELECT
        key, id, type, NULL AS schema, trigger AS word, start, "end", sentence, cluster AS chain,
        time, earliest, latest
    FROM stored.events JOIN (SELECT key, date FROM stored.catalogue) USING (key)
    ANTI JOIN modifiers USING (key, id)
    -- The past tense has a day's grace, for time zones.
    WHERE status = 'happened' AND coalesce(earliest <= date + (tense = 'past')::INT, true)
    UNION ALL
    SELECT
        key, schema, s.name, schema, s.relations[1].frame.verb, start, "end", sentence, -1,
        days.value, days.earliest, days.latest
    FROM told_instances LEFT JOIN instance_days USING (key, schema)
    JOIN stored.schemas s ON s.id = schema
) t
JOIN stored.sentences s USING (key, sentence)
LEFT JOIN (
    SELECT key, start, min(form) AS form FROM stored.predications GROUP BY ALL
) p ON p.key = t.key AND p.start = t.start;

CREATE TEMP VIEW told_parties AS
SELECT key, event AS id, role, name, named, count, start FROM event_parties
UNION ALL
FROM instance_parties WHERE role IS NOT NULL;

CREATE TEMP VIEW name_usages AS
SELECT name, avg((type = 'person')::INT) > 0.5, count(*), list_distinct(flatten(list(lengths)))
FROM chain_names
JOIN (
    SELECT key, cluster, list(head_length) FILTER (head_length < 4) AS lengths
    FROM stored.entities WHERE kind = 'name' GROUP BY ALL
) USING (key, cluster)
WHERE type IN ('person', 'organization')
GROUP BY name ORDER BY count(*) DESC, name LIMIT 1000000;
