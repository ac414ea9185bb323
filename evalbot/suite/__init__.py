"""What people write: the configuration, the cases and the knowledge base."""
