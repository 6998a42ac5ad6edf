from .edition import Edition as Edition
from .file import BUILT_IN as BUILT_IN
from .file import load_edition as load_edition
from .novels import novel_runs as novel_runs
