"""What runs on a shard and on the whole corpus, and where."""
