-- What the incidents stage reads from a store: the mentions of what happened, with their parties.

CREATE TEMP TABLE chain_names AS
SELECT key, cluster, name, type FROM stored.entities WHERE name IS NOT NULL;

CREATE TEMP TABLE event_parties AS
SELECT
    a.key, event, role, a.name, coalesce(a.name = n.name, false) AS named,
    CASE WHEN NOT inferred THEN count END AS count, start
FROM stored.arguments a LEFT JOIN chain_names n ON n.key = a.key AND n.cluster = a.entity;

-- The clauses of each sure instance that say what happened. A disaster is not its casualties or
-- its evacuations, so a clause that tells of those is `typed`, but not `doubled`.
CREATE TEMP TABLE instance_clauses AS
SELECT
    i.key, schema, i.confidence, fillers, i.start, p."end", p.sentence, participants,
    EXISTS (FROM stored.events e WHERE e.key = i.key AND e.start = i.start) AS typed,
    EXISTS (
        FROM stored.events e
        WHERE e.key = i.key AND e.sentence = p.sentence AND status = 'happened'
        AND e.type NOT IN ('Life.Die', 'Life.Injure', 'Movement.Transport') AND (
            e.start = i.start
            OR [x FOR x IN participants IF x.role = 'object' AND e."end" = x."end"] != []
        )
    ) AS doubled
FROM (SELECT *, unnest(verbs) AS start FROM stored.instances WHERE confidence >= 50) i
JOIN stored.predications p USING (key, start)
WHERE NOT negated AND NOT hypothetical;

-- An instance is told by its first such clause, unless it is already told by typed events, or by
-- a surer instance of another schema.
CREATE TEMP TABLE told_instances AS
SELECT key, schema, min(start) AS start, min("end") AS "end", min(sentence) AS sentence
FROM instance_clauses GROUP BY key, schema
HAVING count(DISTINCT start) > 1 AND avg(typed::INT) < 0.5
    AND min(start) FILTER (doubled) IS DISTINCT FROM min(start)
QUALIFY row_number() OVER (PARTITION BY key, min(sentence) ORDER BY max(confidence) DESC, schema) = 1;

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

-- Triggers that only describe something else: "the War Powers Act", "loan losses", "a retired
-- general". A "death toll" or a "fatal crash" does tell of its event.
CREATE TEMP TABLE inside AS
SELECT key, id, trigger, n.type, n.start + head_offset AS head, head_length, e.start < head AS before
FROM stored.events e JOIN stored.entities n USING (key)
WHERE e.start >= n.start AND e."end" < n.start + head_offset + head_length;

CREATE TEMP TABLE modifiers AS
SELECT key, id FROM inside JOIN stored.texts USING (key)
WHERE CASE
    WHEN NOT before THEN type IS DISTINCT FROM 'activity'
    WHEN lower(trigger) IN ('retired', 'elected') THEN true
    WHEN regexp_matches(trigger, '(ed|ing|fatal|ly)$', 'i') THEN false
    ELSE NOT regexp_matches(
        substring(text, head + 1, head_length), '^(toll|filing|attack|raid|strike)', 'i'
    )
END;

-- Triggers in words that recur for months with no date: a site's teasers, or a regular notice.
CREATE TEMP TABLE boilerplate AS
SELECT key, id
FROM (
    SELECT key, id, date, hash(substring(text, greatest(start - 29, 1), 70)) AS wording
    FROM stored.events JOIN stored.texts USING (key) WHERE earliest IS NULL
)
WINDOW same AS (PARTITION BY wording)
QUALIFY count(DISTINCT date) OVER same >= 3 AND max(date) OVER same - min(date) OVER same > 30;

-- "An offer to buy", "the planned purchase". Those who gather "to protest" do protest.
CREATE TEMP TABLE intended AS
SELECT key, id FROM stored.events JOIN stored.predications USING (key, start)
WHERE hypothetical AND type != 'Conflict.Demonstrate';

-- A doubtful trigger makes no incident, unless its article tells the same event more surely. Nor
-- does a deal or a meeting that the article mostly tells as planned, or as called off.
CREATE TEMP TABLE sure_chains AS
SELECT key, cluster FROM stored.events GROUP BY ALL
HAVING max(confidence) >= 50 AND avg((status = 'happened')::INT) >= 0.5;

-- `id` is an event's, or a schema's.
CREATE TEMP TABLE told AS
SELECT
    t.* EXCLUDE (sentence), s.start AS sentence_start, s."end" AS sentence_end,
    coalesce(p.form NOT IN ('active', 'passive'), true) AS noun
FROM (
    SELECT
        key, id, type, NULL AS schema, trigger AS word, start, "end", sentence, cluster AS chain,
        confidence, time, earliest, latest
    FROM stored.events JOIN (SELECT key, date FROM stored.catalogue) USING (key)
    ANTI JOIN (FROM modifiers UNION ALL FROM boilerplate UNION ALL FROM intended) USING (key, id)
    SEMI JOIN sure_chains USING (key, cluster)
    -- The past tense has a day's grace, for time zones.
    WHERE status = 'happened' AND coalesce(earliest <= date + (tense = 'past')::INT, true)
    UNION ALL
    SELECT
        key, schema, s.name, schema, s.relations[1].frame.verb, start, "end", sentence, -1,
        100, days.value, days.earliest, days.latest
    FROM told_instances LEFT JOIN instance_days USING (key, schema)
    JOIN stored.schemas s ON s.id = schema
    JOIN stored.catalogue c USING (key)
    WHERE coalesce(days.earliest <= c.date + 1, true)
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
