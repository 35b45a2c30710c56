-- A row for each filler of each actor, wherever a schema occurs. The confidence is the instance's.
SELECT c.id AS document, concat(i.schema, '-', printf('%016x', key)) AS instance, i.schema,
    i.actor, i.text, i.start, i."end", a.name, a.role, i.confidence / 100 AS confidence, key
FROM (SELECT key, schema, confidence, unnest(fillers, recursive := true) FROM stored.instances) i
JOIN stored.catalogue c USING (key)
JOIN (
    SELECT id, name, actor.id AS actor, actor.role
    FROM (SELECT id, name, unnest(actors) AS actor FROM stored.schemas)
) a ON a.id = i.schema AND a.actor = i.actor
