"""How time and memory grow when a job is made ten times as large."""
