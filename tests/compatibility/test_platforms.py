"""`make demo` installs from the lock file, and so needs its wheels to fit the user's machine."""

import tomllib

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

from tests.conftest import ROOT

PACKAGES = tomllib.loads((ROOT / "uv.lock").read_text())["package"]
LINUX = [f"manylinux_2_{minor}" for minor in range(5, 29)] + ["manylinux2014"]
MACHINES = {
    ("darwin", "x86_64"): list(tags.mac_platforms((13, 0), "x86_64")),
    ("darwin", "arm64"): list(tags.mac_platforms((13, 0), "arm64")),
    ("linux", "x86_64"): [f"{name}_x86_64" for name in LINUX],
    ("linux", "aarch64"): [f"{name}_aarch64" for name in LINUX],
    ("win32", "AMD64"): ["win_amd64"],
}


def installed(environment):
    found, wanted = {}, [{"name": "wolfcast"}]
    while wanted:
        need = wanted.pop()
        if "marker" in need and not Marker(need["marker"]).evaluate(environment):
            continue
        [package] = (
            package
            for package in PACKAGES
            if package["name"] == need["name"] and need.get("version") in (None, package["version"])
        )
        if package["name"] not in found:
            found[package["name"]] = package
            wanted += package.get("dependencies", [])
        for extra in need.get("extra", []):
            wanted += package["optional-dependencies"][extra]
    return found.values()


@pytest.mark.parametrize("minor", [11, 12, 13])
@pytest.mark.parametrize(("system", "machine"), MACHINES)
def test_nothing_has_to_be_compiled(system, machine, minor):
    platforms, python = MACHINES[system, machine], f"cp3{minor}"
    fitting = {
        *tags.cpython_tags((3, minor), [python], platforms),
        *tags.compatible_tags((3, minor), python, platforms),
    }
    environment = {
        "sys_platform": system,
        "platform_machine": machine,
        "python_full_version": f"3.{minor}.9",
    }

    def fits(wheel):
        return fitting & parse_wheel_filename(wheel["url"].rpartition("/")[2])[3]

    # A package with no wheel at all is plain Python.
    assert not [
        package["name"]
        for package in installed(environment)
        if "wheels" in package and not any(map(fits, package["wheels"]))
    ]
