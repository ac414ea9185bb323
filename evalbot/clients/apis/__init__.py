"""What each model API takes and gives. Nothing here sends a request."""
