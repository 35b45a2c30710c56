-- What the pages filter and count. Near-copies of articles are left out.

-- Text as whole words, so that a search for "US" doesn't find Russia, and "Bogota" finds Bogotá.
CREATE MACRO words(text) AS
    regexp_replace(' ' || lower(strip_accents(replace(text, '.', ''))) || ' ', '[^\pL\pN]+', ' ', 'g');

CREATE TABLE originals AS SELECT key, id, date, source FROM stored.catalogue WHERE key = original;

CREATE TABLE found_events AS
SELECT e.*, o.id AS document, o.date, o.source, i.country, p.participant_words,
    words(concat_ws(' ', e.place, i.country)) AS place_words
FROM stored.events e
JOIN originals o USING (key)
LEFT JOIN (
    SELECT event, words(string_agg(if(name = text, name, name || ' ' || text), ' '))
        AS participant_words
    FROM stored.arguments WHERE role NOT IN ('Time', 'Place') GROUP BY event
) p ON p.event = e.id
LEFT JOIN (
    SELECT event, min(country) AS country
    FROM stored.incident_mentions m JOIN stored.incidents i ON i.id = m.incident GROUP BY event
) i ON i.event = e.id;

CREATE VIEW counted_events AS
FROM found_events ANTI JOIN (FROM stored.marks WHERE NOT correct) ON event = id;

CREATE VIEW searchable_incidents AS
SELECT * EXCLUDE (sentence_text),
    words(array_to_string([each.name FOR each IN participants], ' ')) AS participant_words,
    words(concat_ws(' ', place, region, country)) AS place_words
FROM incidents;

CREATE TABLE counted_incidents AS FROM searchable_incidents;
