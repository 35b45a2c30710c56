key BIGINT, template VARCHAR, instance INTEGER, type VARCHAR, slot VARCHAR, text VARCHAR,
start INTEGER, "end" INTEGER, value VARCHAR, pattern VARCHAR, confidence FLOAT
