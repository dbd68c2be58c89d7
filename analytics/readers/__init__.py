"""One module per provider: files in, the common tables out."""
