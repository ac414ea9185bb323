"""How a bot is reached: one module for each kind."""
