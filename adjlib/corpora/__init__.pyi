from .norms import read_classes as read_classes
from .norms import read_subjectivity as read_subjectivity
from .ratings import read_ratings as read_ratings
from .rule import Rule as Rule
from .rule import Word as Word
from .rule import matches_in as matches_in
from .rule import phrases_in as phrases_in
from .tally import summary as summary
