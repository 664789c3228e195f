"""Builds libclBLAS from the enclosing checkout, and puts it in the package."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # setuptools before 70.1
    from wheel.bdist_wheel import bdist_wheel

HERE = Path(__file__).resolve().parent
SCRIPT = HERE.parent.parent / "build.sh"
LIBRARY = "libclBLAS.so.2"


class BuildWithLibrary(build_py):
    glibc = 0  # the latest minor version of glibc 2 whose symbols the library uses

    def run(self) -> None:
        super().run()
        if not SCRIPT.exists():
            raise SystemExit("clblas builds only in a checkout of its whole repository")
        package = (HERE if self.editable_mode else Path(self.build_lib)) / "clblas"
        with tempfile.TemporaryDirectory() as folder:
            environment = {**os.environ, "BUILD_DIR": folder}
            if subprocess.call(["bash", SCRIPT, "lib"], env=environment):
                raise SystemExit("libclBLAS did not build")
            self.copy_file(f"{folder}/lib/{LIBRARY}", str(package / LIBRARY))
        versions = re.findall(rb"\0GLIBC_2\.(\d+)", (package / LIBRARY).read_bytes())
        self.glibc = max(map(int, versions), default=0)


class BinaryDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class WheelForAnyPython(bdist_wheel):
    """The library is loaded by ctypes and links only to glibc, so only that and the CPU matter."""

    def get_tag(self) -> tuple[str, str, str]:
        platform, glibc = super().get_tag()[2], self.get_finalized_command("build_py").glibc
        if glibc:
            platform = re.sub("^linux", f"manylinux_2_{glibc}", platform)
        return "py3", "none", platform


# A fresh folder keeps the checkout clean, and the files of an earlier build out of the wheel.
with tempfile.TemporaryDirectory() as folder:
    setup(
        distclass=BinaryDistribution,
        cmdclass={"build_py": BuildWithLibrary, "bdist_wheel": WheelForAnyPython},
        options={"build": {"build_base": folder}, "egg_info": {"egg_base": folder}},
    )
