"""The child process that compiles a bot under limits. This script loads only the native module."""

import importlib
import os
import sys

if __name__ == "__main__":
    sys.path.append(os.path.dirname(__file__))
    sys.exit(importlib.import_module("_native").main(["arena"], sys.argv[1:], [sys.executable]))
