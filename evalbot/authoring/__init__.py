"""Starting a suite and growing it: `evalbot init` and `evalbot add`."""
