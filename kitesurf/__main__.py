import sys

from kitesurf.cli import main

sys.exit(main())
