"""What stands around every page: the frame, the view in the URL, caching, access and jobs."""
