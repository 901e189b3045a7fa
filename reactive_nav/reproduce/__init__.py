"""The papers' experiments, each as one report."""
