"""Yes/no questions to a model, and its calibration."""
