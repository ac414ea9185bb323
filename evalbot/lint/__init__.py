"""A suite's own health, with no call to the bot."""
