key BIGINT, seeds VARCHAR, pattern VARCHAR, accepted BOOLEAN
