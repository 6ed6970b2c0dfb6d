// The program that each runtime is started with. It reads one JSON request from standard input, either
// { expression } or { file, name, args }, and writes { value } or { error } to descriptor 3.
// The programs are constants: nothing that a script supplies is ever part of one, or of a command line.

export interface Runtime {
  language: string;
  command: string;
  args: readonly string[];
}

const PYTHON = `
import sys
working_folder = sys.path.pop(0) if sys.path[0] == "" else None  # A json.py in it must not stand in for the real one.
import importlib.machinery, importlib.util, json, os, types

def load(file):
    sys.path.insert(0, os.path.dirname(os.path.abspath(file)))
    loader = importlib.machinery.SourceFileLoader("myxo_module", file)
    module = sys.modules[loader.name] = importlib.util.module_from_spec(importlib.util.spec_from_loader(loader.name, loader))
    loader.exec_module(module)
    return module

def perform(request):
    if "expression" in request:
        if working_folder is not None:
            sys.path.append(working_folder)
        return eval(request["expression"], {})
    function = getattr(load(request["file"]), request["name"], None)
    if not callable(function):
        raise LookupError(request["file"] + " has no function " + request["name"])
    return function(*request["args"])

os.set_inheritable(3, False)
try:
    value = perform(json.loads(sys.stdin.buffer.read()))
    if isinstance(value, types.CoroutineType):
        import asyncio
        value = asyncio.run(value)
    reply = json.dumps({"value": value}, allow_nan=False)
except Exception as error:
    reply = json.dumps({"error": type(error).__name__ + ": " + str(error)})
with open(3, "w") as results:
    results.write(reply)
`;

const JAVASCRIPT = `
import { writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

async function perform({ expression, file, name, args }) {
  if (expression !== undefined) return (0, eval)("(" + expression + "\\n)");
  const module = await import(pathToFileURL(file));
  const owner = [module, Object(module.default)].find((exports) => Object.hasOwn(exports, name));
  if (typeof owner?.[name] !== "function") throw new TypeError(file + " has no function " + name);
  return owner[name](...args);
}

function onlyData(key, value) {
  const isLost = typeof value === "number" ? !Number.isFinite(value) : ["function", "symbol"].includes(typeof value);
  if (isLost || value instanceof Set) throw new TypeError("the result holds something that JSON can't carry");
  return value instanceof Map ? Object.fromEntries(value) : value;
}

let reply;
try {
  reply = JSON.stringify({ value: await perform(await json(process.stdin)) }, onlyData);
} catch (error) {
  reply = JSON.stringify({ error: String(error) });
}
writeFileSync(3, reply);
process.exit(0); // A timer or a socket that the code left open would keep the process alive.
`;

const PERL = `
sub Myxo::evaluate { eval shift }  # First, so that the expression sees no lexical or pragma of this program.
package Myxo;
use strict;
use File::Spec;
use JSON::PP;

sub perform {
  my ($request) = @_;
  if (exists $request->{expression}) {
    my @values = evaluate($request->{expression});
    die $@ if $@;
    return @values;
  }
  utf8::encode(my $file = $request->{file});
  $file = File::Spec->rel2abs($file);
  die "can't read $request->{file}\\n" unless -f $file && -r _;
  { package main; do $file; }
  die $@ if $@;
  my $function = main->can($request->{name}) or die "$request->{file} has no function $request->{name}\\n";
  return $function->(@{ $request->{args} });
}

open(my $results, ">&=", 3) or die "can't open descriptor 3: $!";
binmode($_) for $results, \\*STDIN;
my $json = JSON::PP->new->utf8;
my $request = $json->decode(do { local $/; <STDIN> });
my $reply = eval {
  my @values = perform($request);
  $json->encode({ value => @values > 1 ? \\@values : $values[0] });
} // $json->encode({ error => "$@" =~ s/\\n\\z//r });
print {$results} $reply;
`;

export const python: Runtime = { language: "Python", command: "python3", args: ["-B", "-c", PYTHON] };
export const javascript: Runtime = {
  language: "JavaScript",
  command: process.execPath,
  args: ["--input-type=module", "--eval", JAVASCRIPT],
};
export const perl: Runtime = { language: "Perl", command: "perl", args: ["-e", PERL] };
