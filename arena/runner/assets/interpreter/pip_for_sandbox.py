"""Runs pip so that it chooses packages for the sandbox's Python, and not for this one.

pip's own options change which wheels fit, but not markers such as `python_version < "3.11"`. This
reaches into pip, so the arena pins its version.

usage: pip_for_sandbox.py NATIVE_PACKAGES_FILE ARGUMENTS...
"""

import runpy
import sys
from typing import Any

from pip._internal.cli import cmdoptions, main
from pip._internal.models.target_python import TargetPython
from pip._internal.req.req_install import InstallRequirement
from pip._vendor.packaging import markers
from pip._vendor.packaging.utils import canonicalize_name

SANDBOX = {
    "implementation_name": "cpython",
    "implementation_version": "3.14.0",
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_python_implementation": "CPython",
    "platform_release": "0.0.0",
    "platform_system": "wasi",
    "platform_version": "0.0.0",
    "python_full_version": "3.14.0",
    "python_version": "3.14",
    "sys_platform": "wasi",
}
NATIVE = runpy.run_path(sys.argv[1])["NATIVE_PACKAGES"].values()

matches_markers = InstallRequirement.match_markers
sorted_tags = TargetPython.get_sorted_tags
reported: set[str] = set()


def is_wanted(requirement: InstallRequirement, *arguments: Any) -> bool:
    if not matches_markers(requirement, *arguments):
        return False
    name = canonicalize_name(requirement.name or "")
    if name in NATIVE and name not in reported:
        reported.add(name)
        print(f"warning: {name} is left out, because a native package cannot run in the sandbox")
    return name not in NATIVE and name != "eval7"


def pure_tags_first(python: TargetPython) -> list[Any]:
    """Other wheels are a last resort: in some, the native code is only a speed-up."""
    return sorted(sorted_tags(python), key=lambda tag: tag.platform != "any")


for owner, attribute, replacement in [
    (markers, "default_environment", SANDBOX.copy),
    (InstallRequirement, "match_markers", is_wanted),
    (TargetPython, "get_sorted_tags", pure_tags_first),
    # It would forbid source packages, and many pure-Python packages have no wheel.
    (cmdoptions, "check_dist_restriction", lambda *_, **__: None),
]:
    setattr(owner, attribute, replacement)

sys.exit(main.main(sys.argv[2:]))
