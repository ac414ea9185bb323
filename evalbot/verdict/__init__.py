"""Summary, comparison, noise and the gate. No I/O."""
