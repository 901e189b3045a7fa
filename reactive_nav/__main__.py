import sys

from reactive_nav.cli.main import main

sys.exit(main())
