"""Reads a student's past answers: JSON Lines, JSON, CSV or a workbook, with a row for each question answered."""

import csv
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gaokao_mc.errors import InputError
from gaokao_mc.exam import ERROR_TYPES
from gaokao_mc.formats.banks.json_files import json_rows
from gaokao_mc.formats.banks.rows import Row, RowError, as_key
from gaokao_mc.formats.banks.tables import table_rows
from gaokao_mc.formats.sources import OnProblem, Source, iter_sources
