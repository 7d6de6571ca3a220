#!/usr/bin/env python3
from labeling.cli import main

if __name__ == "__main__":
    main()
