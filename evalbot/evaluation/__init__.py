"""The steps of the main job, which `evalbot.pipeline` puts in order."""
