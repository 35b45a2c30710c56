SELECT id AS document, file, place, reason, detail FROM stored.rejected
