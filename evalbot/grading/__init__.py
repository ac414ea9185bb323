"""From a case and a trace to grades. No I/O."""
