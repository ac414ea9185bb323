"""The event, the API and artifacts. Nothing else knows about GitHub."""
