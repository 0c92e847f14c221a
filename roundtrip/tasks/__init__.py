"""What every task shares: its contract, its settings, and the one way to run it or to estimate its cost."""
