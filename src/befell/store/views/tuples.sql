SELECT id, arg1, rel, arg2, count FROM stored.tuples
