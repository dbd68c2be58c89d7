"""Bytes to tables and back: folders, zips, JSON and spreadsheets as people save them."""
