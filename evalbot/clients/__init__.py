"""HTTP, child processes and model APIs, for the targets and the judge."""
