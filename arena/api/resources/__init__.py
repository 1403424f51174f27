"""What the API sends. Each name here is a promise: fields may be added, and none may go."""
