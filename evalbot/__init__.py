"""A pull request check for chatbots that a team can make required."""

__version__ = "1.0.0"
