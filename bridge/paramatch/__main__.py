import sys

from paramatch.cli.main import main

sys.exit(main())
