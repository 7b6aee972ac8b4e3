"""Outside test material, which lies beside some checkouts."""

import pytest

from tests.support.server import ROOT

SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the files in ../shared")
