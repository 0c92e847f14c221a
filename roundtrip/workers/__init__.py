"""Where heavy work runs: other processes of this machine, or a cluster."""
