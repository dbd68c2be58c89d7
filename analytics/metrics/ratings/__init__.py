"""Ratings: rates per 90 minutes, each shrunk towards the position's mean by how reliable it has proved to be."""
