key BIGINT, event VARCHAR, correct BOOLEAN, type VARCHAR, start INTEGER, "end" INTEGER,
sample VARCHAR  -- the type that it was drawn from at random, '' for all, NULL if the user chose it
