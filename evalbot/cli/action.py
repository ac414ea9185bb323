import typer


def action() -> None:
    """The Action's entry point: the main job on a GitHub event."""
    from evalbot.github.action import run_action  # PyGithub is slow to import

    raise typer.Exit(run_action())
