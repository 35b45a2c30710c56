SELECT
    catalogue.id AS document,
    sentence,
    substring(text, arg1_start + 1, arg1_length) AS arg1,
    relation,
    substring(text, arg1_start + arg2_offset + 1, arg2_length) AS arg2,
    negated,
    confidence / 100 AS confidence,
    arg1_start,
    arg1_start + arg1_length AS arg1_end,
    arg1_start + arg2_offset AS arg2_start,
    arg1_start + arg2_offset + arg2_length AS arg2_end,
    key
FROM stored.triples
JOIN stored.texts USING (key)
JOIN stored.catalogue USING (key)
