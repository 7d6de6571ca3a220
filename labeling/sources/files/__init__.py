"""The one reader of files of items. docs/files.md lists its formats, keys and limits."""

from labeling.sources.files.edits import ListedEdit, read_edits
from labeling.sources.files.features import FeatureTable, is_feature_table, read_feature_table
from labeling.sources.files.formats import read_rows
from labeling.sources.files.rows import Row

__all__ = [
    "FeatureTable",
    "ListedEdit",
    "Row",
    "is_feature_table",
    "read_edits",
    "read_feature_table",
    "read_rows",
]
