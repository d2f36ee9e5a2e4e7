"""The cases, by subject. Each runs its scenarios and returns its rows and plots."""
