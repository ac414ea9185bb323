"""Trials, concurrency and retries."""
