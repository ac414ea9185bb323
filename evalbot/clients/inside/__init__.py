"""Scripts for the bot's own interpreter, which may be older and knows nothing of evalbot."""
