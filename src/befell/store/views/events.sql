SELECT
    e.id,
    c.id AS document,
    c.date,
    e.status,
    e.type,
    e.trigger,
    e.time,
    e.earliest,
    e.latest,
    e.place,
    e.speaker,
    e.confidence / 100 AS confidence,
    e.polarity,
    e.modality,
    e.genericity,
    e.tense,
    e.cluster,
    e.start,
    e."end",
    e.sentence,
    substring(t.text, s.start + 1, s."end" - s.start) AS sentence_text,
    e.key
FROM stored.events e
JOIN stored.catalogue c ON c.key = e.key
LEFT JOIN stored.sentences s ON s.key = e.key AND s.sentence = e.sentence
LEFT JOIN stored.texts t ON t.key = e.key
WHERE e.id NOT IN (SELECT event FROM stored.marks WHERE NOT correct)
