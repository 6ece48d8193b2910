"""Cards and charts. Only the worker process imports matplotlib."""
