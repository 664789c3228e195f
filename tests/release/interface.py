"""Holds the built library to the interface that was released.

usage: interface.py check|record c|commands|python|julia

A part of the interface is a set of facts, each a subject and a word: a signature and a
function that has it, or a command and one of its flags. "check" fails if a fact in
interface/PART.txt is no longer true, and new facts may be added freely. "record"
rewrites the file, and is for a new release.
"""

import inspect
import json
import os
import re
import subprocess
import sys
import textwrap
from collections import defaultdict
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ["BUILD_DIR"])
BINDINGS = HERE.parents[1] / "bindings"

HEADERS = "#include <clBLAS-ext.h>\n#include <clAmdBlas.h>\n#include <clBLAS.version.h>\n"
QUEUES = "cl_uint, cl_command_queue *, cl_uint, const cl_event *, cl_event *"


def output(*command, stdin=None):
    return subprocess.run(
        command, input=stdin, text=True, check=True, stdout=subprocess.PIPE
    ).stdout


def gcc(*flags, source=HEADERS):
    settings = ["-DCL_TARGET_OPENCL_VERSION=120", "-DCLBLAS_PLAIN_PROTOTYPES"]
    return output("gcc", "-xc", "-", f"-I{BUILD}/include", *settings, *flags, stdin=source)


def c_functions():
    gcc("-fsyntax-only", "-aux-info", "prototypes")
    pattern = rf"/\* {re.escape(str(BUILD))}\S+:N(.) \*/ \w+ (.*?)(\w+) \((.*?)\);"
    for kind, result, name, params in re.findall(pattern, Path("prototypes").read_text()):
        if kind == "F" and params != "void":  # A definition names its parameters.
            params = re.sub(r" ?\w+(?=,|$)", "", params)
        # A const that is not behind a pointer means nothing to a caller.
        params = re.sub(r"const (\w+) ?(?=,|$)", r"\1", params)
        yield f"{result}({params.replace(QUEUES, 'QUEUES')})", name


def c_constants():
    """Has the compiler work out the values, since they are what old binaries pass."""
    macros = gcc("-E", "-dM")
    enums = " ".join(re.findall(r"\benum\b[\w\s]*\{(.*?)\}", gcc("-E", "-P"), re.DOTALL))
    names = re.findall(r"(?:^|,|\s)(clblas\w+)", enums)
    names += re.findall(r"#define (clAmdBlas\w+) ", macros)
    lines = [f'printf("{name}=%d\\n", (int){name});' for name in names]
    program = HEADERS + "#include <stdio.h>\nint main(void) {" + "".join(lines) + "}"
    gcc("-o", "constants", source=program)
    for word in output("./constants").split():
        yield "constants", word
    for name in re.findall(r"#define (clblasVersion\w+|CREAL|CIMAG|CL\w*BLAS_H_)\b", macros):
        yield "macros", name


def c():
    library = BUILD / "lib/libclBLAS.so"
    yield from c_functions()
    yield from c_constants()
    for name in re.findall(r"\b(cl(?:blas|AmdBlas)[A-Z]\w+|\w+Complex);", gcc("-E", "-P")):
        yield "types", name
    for header in (BUILD / "include").iterdir():
        yield "headers", header.name
    for symbol in output("nm", "-D", "--defined-only", "--format=just-symbols", library).split():
        yield "exports", symbol
    yield "soname", re.search(r"soname: \[(.*)\]", output("readelf", "-d", library))[1]


def fields(value, path=""):
    """Yields the path and the type of each leaf of some JSON."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield from fields(member, f"{path}.{key}")
    elif isinstance(value, list):
        for member in value:
            yield from fields(member, f"{path}[]")
    else:
        yield f"{path}={ {str: 'text', bool: 'flag'}.get(type(value), 'number') }"


def commands():
    def run(line):
        program, *arguments = line.split()
        return output(BUILD / "bin" / program, *arguments)

    subcommands = ["info", "check", "bench", "bench overhead", "bench startup", "tune"]
    for command in ["clBLAS-client"] + [f"clblas {name}" for name in subcommands]:
        for flags in re.findall(r"\n +((?:-\w, )?--[\w-]+)", run(f"{command} --help")):
            yield command, flags.replace(", ", "/")
    suites = run("clblas bench --help").split("Suites:")[1].split("\n\n")[0]
    for suite in re.findall(r"\n  (\w+)", suites):
        yield "suites", suite

    reports = {
        "info": "",
        "check": "--run Saxpy/0",
        "bench overhead": "",
        "bench": "saxpy:{8,9} --samples 1 --peer openblas=libblas.so.3",
    }
    for command, arguments in reports.items():
        text = run(f"clblas {command} {arguments} --json")
        for document in text.splitlines() if command == "bench" else [text]:
            for field in fields(json.loads(document)):
                yield f"clblas {command} --json", field


def python():
    sys.path.insert(0, str(BINDINGS / "python"))
    import clblas

    for name in clblas.__all__:
        yield "clblas", name
        if not callable(member := getattr(clblas, name)) or inspect.isclass(member):
            continue
        parameters = inspect.signature(member).parameters.values()
        required = [p.name for p in parameters if p.default is p.empty]
        yield name, f"requires({','.join(required)})"
        for index, p in enumerate(parameters):
            place = "" if p.kind >= p.KEYWORD_ONLY else f"@{index}"
            default = "" if p.default is p.empty else f"={p.default!r}".replace(" ", "")
            yield name, p.name + place + default
    for name in dir(clblas.raw):
        if name.startswith("clblas"):
            yield "clblas.raw", name


def julia():
    script = """include(ARGS[1])
        foreach(name -> println("CLBLAS ", name), names(CLBLAS))
        for name in names(CLBLAS.Raw; all=true)
            startswith(string(name), "clblas") && println("CLBLAS.Raw ", name)
        end"""
    source = BINDINGS / "julia/src/CLBLAS.jl"
    text = output("julia", "--startup-file=no", "--compile=min", "-O0", "-e", script, source)
    for line in text.splitlines():
        yield tuple(line.split())


def record(path, facts):
    words = defaultdict(list)
    for subject, word in sorted(facts):
        words[subject].append(word)
    with path.open("w") as file:
        for subject in words:
            text = " ".join(words[subject])
            for line in textwrap.wrap(text, 120, break_long_words=False, break_on_hyphens=False):
                print(f"{subject}: {line}", file=file)


def check(path, facts):
    lines = [line.split(": ", 1) for line in path.read_text().splitlines()]
    released = [(subject, word) for subject, words in lines for word in words.split()]
    lost = [f"{subject}: {word}" for subject, word in released if (subject, word) not in facts]
    if lost:
        sys.exit("\n".join(["These were released, and are gone or changed:", *lost]))


if __name__ == "__main__":
    action = {"check": check, "record": record}[sys.argv[1]]
    part = {"c": c, "commands": commands, "python": python, "julia": julia}[sys.argv[2]]
    action(HERE / "interface" / f"{sys.argv[2]}.txt", set(part()))
