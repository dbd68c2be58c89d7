"""The models. Frames go in and frames come out: nothing here knows a provider or the store."""
