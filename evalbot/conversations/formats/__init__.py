"""One module for each format. Its `read` gives an object's steps, or `None` for another's."""
