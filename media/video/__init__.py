"""A match as an MP4: stills of the stage, held while their sentences are heard."""
