SELECT c.id, c.date, c.title, c.source, t.text, o.id AS copy_of, u.*
FROM stored.catalogue c
LEFT JOIN stored.texts t ON t.key = c.key
LEFT JOIN user_columns u ON u.key = c.key
LEFT JOIN stored.catalogue o ON o.key = c.original AND c.original != c.key
