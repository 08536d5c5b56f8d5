"""What the sight tools show. Each answer is worked out from one side's outlook, and nothing else."""
