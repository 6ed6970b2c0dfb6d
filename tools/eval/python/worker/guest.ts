// The Python that runs a job. It is no part of the sandbox's wall: a reply may do what it likes to it.

/** Evaluates to the address of `run`, which takes a job and gives a report, both as JSON in bytes. */
export const GUEST = `
import importlib.util, inspect, io, json, sys, zipfile

class StandardLibrary:
    """Imports from a copy in memory, since no file can be opened."""

    def __init__(self, path):
        with open(path, "rb") as file:
            self.archive = zipfile.ZipFile(io.BytesIO(file.read()))
        self.files = set(self.archive.namelist())

    def find_spec(self, name, path=None, target=None):
        stem = name.replace(".", "/")
        for file in (stem + "/__init__.py", stem + ".py"):
            if file in self.files:
                return importlib.util.spec_from_loader(name, self, origin=file, is_package=file != stem + ".py")

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        file = module.__spec__.origin
        exec(compile(self.archive.read(file), file, "exec"), module.__dict__)

library = StandardLibrary(next(path for path in sys.path if path.endswith(".zip")))
sys.meta_path[:] = [importlib.machinery.BuiltinImporter, importlib.machinery.FrozenImporter, library]

def failure(kind, error):
    line, frame = getattr(error, "lineno", None), error.__traceback__
    while frame:
        if frame.tb_frame.f_code.co_filename == "script":
            line = frame.tb_lineno
        frame = frame.tb_next
    place = f"line {line}: " if line else ""
    return {"error": kind, "message": f"{place}{type(error).__name__}: {error}"[:500]}

def function_for(tool, calls):
    Parameter = inspect.Parameter
    signature = inspect.Signature([Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in tool["parameters"]])

    def call(*args, **keywords):
        args = signature.bind(*args, **keywords).args
        if "answers" in tool:
            return tool["answers"].get(args[0])
        calls.append(json.loads(json.dumps([tool["name"], *args], allow_nan=False)))
        if args and args[0] in tool.get("failsFor", []):
            raise RuntimeError("it was declined")

    return call

def observe(job):
    try:
        script = compile(job["source"], "script", "exec")
    except (SyntaxError, ValueError) as error:
        return failure("syntax", error)
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), (output := io.StringIO()), io.StringIO()
    calls = []
    tools = {tool["name"]: function_for(tool, calls) for tool in job["tools"]}
    names = {"__name__": "__main__", **job["globals"], **tools}
    try:
        try:
            exec(script, names)
        except SystemExit as exit:
            if exit.code:
                raise
        exec("\\n".join(job["setUp"]), names)
        value = json.loads(json.dumps(eval(job["call"], names), allow_nan=False))
        if output.tell() > 65536:
            return {"error": "limit", "message": "It printed too much."}
        return {"output": output.getvalue(), "value": value, "calls": calls}
    except BaseException as error:
        return failure("limit" if isinstance(error, MemoryError) else "runtime", error)

def run(request):
    return json.dumps(observe(json.loads(request))).encode()

id(run)
`;
