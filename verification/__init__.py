"""Scenarios that hold the crowd model against standards and experiments, and the suite that judges them."""
