"""Runs the scenarios, measures what they put out, and writes the page."""
