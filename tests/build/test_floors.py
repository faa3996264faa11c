import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from build_scripts.environment import ROOT, requirements
from tests.build.test_set_up import locked


def test_no_version_older_than_the_tested_one_is_declared():
    build = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["build-system"]["requires"]
    for declared in map(Requirement, (*build, *requirements(development=True))):
        floors = [one.version for one in declared.specifier if one.operator == ">="]
        assert floors == [one.version for one in locked()[canonicalize_name(declared.name)].specifier], (
            declared
        )
