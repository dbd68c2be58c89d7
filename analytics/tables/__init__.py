"""What pages and exports ask of a dataset."""
