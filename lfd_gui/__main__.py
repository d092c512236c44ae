import sys

from lfd_gui.cli import main

sys.exit(main())
