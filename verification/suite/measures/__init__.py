"""Figures taken from trajectories. Nothing here knows of a case or a criterion."""
