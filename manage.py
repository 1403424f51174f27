#!/usr/bin/env python
from arena.cli import main

if __name__ == "__main__":
    main()
