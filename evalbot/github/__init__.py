"""Everything that knows about GitHub. `action.py` maps each event to its job."""
