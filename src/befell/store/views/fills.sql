-- A row for each filler of each template that `befell fill --store` has filled.
SELECT c.id AS document, f.* EXCLUDE (key) REPLACE (round(confidence::DOUBLE, 4) AS confidence), key
FROM stored.fills f JOIN stored.catalogue c USING (key)
