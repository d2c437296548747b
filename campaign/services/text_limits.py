"""What people's text may be, whether it comes by a form or in a campaign's file."""

import re

NAME = 60
TITLE = 120
PROSE = 20_000
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
