-- A row for each schema, the best first.
SELECT id, rank, name, keywords, score, documents, source,
    [
        {'arg1': r.arg1, 'relation': r.relation, 'arg2': r.arg2, 'order': r."order",
            'documents': r.documents}
        FOR r IN relations
    ] AS tuples,
    [{'id': a.id, 'role': a.role, 'types': a.types, 'instances': a.instances} FOR a IN actors]
        AS actors
FROM stored.schemas ORDER BY rank
