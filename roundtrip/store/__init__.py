"""The run folder: one SQLite file that holds everything a run was given and got back."""
