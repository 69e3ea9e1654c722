"""Lists our dialects by the names that settings and schema folders give them."""

from operator import attrgetter

from . import dialects
from ._dialect import Dialect

DIALECTS: dict[str, Dialect] = {
    dialect.name: dialect for dialect in attrgetter(*dialects.__all__)(dialects)
}
