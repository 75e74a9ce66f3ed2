"""Runs once in the sandbox, in place of `holdem_sandbox`, to make the standard library that bots get.

Most of it is compiled, so that an import during a decision costs little fuel.
"""

import importlib.util
import io
import marshal
import os
import tarfile
from pathlib import Path

# These need a screen, a terminal or processes.
LEFT_OUT = {
    *("_pyrepl", "config-3.14-wasm32-wasi", "curses", "ensurepip", "idlelib", "pydoc_data"),
    *("site-packages", "tkinter", "turtle.py", "turtledemo", "venv"),
}
# These are large, and of little use in a bot. Compiling them would make every user wait.
LEFT_AS_SOURCE = {
    *("_pydatetime.py", "_pydecimal.py", "_pyio.py", "asyncio", "bdb.py", "ctypes", "dbm", "doctest.py"),
    *("email", "encodings", "ftplib.py", "html", "http", "imaplib.py", "mailbox.py", "multiprocessing"),
    *("optparse.py", "pdb.py", "pickletools.py", "pydoc.py", "smtplib.py", "ssl.py", "tarfile.py"),
    *("unittest", "wsgiref", "xml", "xmlrpc"),
}
# After the magic number: no flags, and neither the time nor the size of a source file.
HEADER = importlib.util.MAGIC_NUMBER + bytes(12)


def load() -> bytes:
    """The library as a tar file."""
    root = Path(os.__file__).parent
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for path in sorted(root.rglob("*")):
            name = path.relative_to(root)
            if name.parts[0] in LEFT_OUT or not path.is_file():
                continue
            data = path.read_bytes()
            if name.suffix == ".py" and name.parts[0] not in LEFT_AS_SOURCE:
                data = HEADER + marshal.dumps(compile(data, path, "exec", dont_inherit=True))
                name = name.with_suffix(".pyc")
            member = tarfile.TarInfo(str(name))
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()
