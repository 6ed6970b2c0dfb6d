// Writes both ends of the messages in table.mjs: the C++ headers into the folder that is named, and the TypeScript
// beside the code that uses it.
//   node tools/messages/generate.mjs FOLDER
import { writeFileSync } from "node:fs";
import path from "node:path";

import { ENGINE, TOOLS } from "./table.mjs";

const NOTICE = "// Generated from tools/messages/table.mjs.";

/** Each named type once, after those that it is made of. */
function namedTypesIn(types, found = new Map()) {
  for (const type of types) {
    namedTypesIn(type.parts ?? [], found);
    if (type.kind) found.set(type.name, type);
  }
  return [...found.values()];
}

const each = (object, line, separator = "\n  ") =>
  Object.entries(object)
    .map(([key, value], index) => line(key, value, index))
    .join(separator);
const capitalized = (name) => name[0].toUpperCase() + name.slice(1);

const KINDS = {
  record: {
    ts: ({ name, fields }) =>
      `export interface ${name} {\n  ${each(fields, (key, type) => `${key}${type.isOmittable ? "?" : ""}: ${type.ts};`)}\n}`,
    readTs: ({ fields }, tag = "") => `${each(fields, (key, type) => `const ${key} = ${type.readTs};`)}
  return { ${tag}${each(fields, (key, type) => (type.isOmittable ? `...(${key} !== undefined && { ${key} })` : key), ", ")} };`,
    writeTs: ({ fields }) => each(fields, (key, type) => type.writeTs(`from.${key}`)),
    readCpp: ({ fields }) => each(fields, (key, type) => type.readCpp(`to.${type.path ?? key}`)),
    writeCpp: ({ fields }) => each(fields, (key, type) => type.writeCpp(type.expression ?? `from.${type.path ?? key}`)),
  },
  enumeration: {
    ts: ({ name, names }) =>
      `const ${name}Names = ${JSON.stringify(names)} as const;\nexport type ${name} = (typeof ${name}Names)[number];`,
    readTs: ({ name }) => `return ${name}Names[input.u8()];`,
    writeTs: ({ name }) => `out.u8(${name}Names.indexOf(from));`,
    checkCpp: ({ cppName, names }) =>
      each(
        names,
        (_, name, index) => `static_assert(static_cast<int>(${cppName}::${capitalized(name)}) == ${index});`,
        "\n",
      ),
    readCpp: ({ cppName }) => `to = input.u8<${cppName}>();`,
    writeCpp: () => "out.u8(from);",
  },
  union: {
    ts: ({ name, cases }) =>
      `export type ${name} = ${each(cases, (key, type) => `({ type: "${key}" } & ${type.name})`, " | ")};`,
    readTs: ({ name, cases }) => `switch (input.u8()) {
  ${each(cases, (key, type, index) => `case ${index}: {\n  ${KINDS.record.readTs(type, `type: "${key}", `)}\n  }`)}
  default: throw new RangeError("The engine sent an unknown ${name}");
  }`,
    checkCpp: ({ cppName, cases }) =>
      each(
        cases,
        (_, type, index) =>
          `static_assert(std::is_same_v<std::variant_alternative_t<${index}, ${cppName}>, ${type.cppName}>);`,
        "\n",
      ),
    writeCpp: () => "out.u8(from.index());\n  std::visit([&](const auto& item) { write(out, item); }, from);",
  },
};

const part = (which, type) => KINDS[type.kind][which]?.(type) ?? "";

function typeScriptFor({ toCore, fromCore }) {
  return [
    NOTICE,
    `import type { ${fromCore.length > 0 ? "ByteReader, " : ""}ByteWriter } from "./bytes.js";`,
    ...(fromCore.length > 0
      ? [
          'import type { Bound, Value } from "../types.js";',
          'import { type Arguments, readArguments, readBound, readList, readSizedValue } from "./field-readers.js";',
        ]
      : []),
    ...namedTypesIn([...toCore, ...fromCore]).map((type) => part("ts", type)),
    ...namedTypesIn(toCore).map(
      (type) =>
        `export function write${type.name}(out: ByteWriter, from: ${type.name}): void {\n  ${part("writeTs", type)}\n}`,
    ),
    ...namedTypesIn(fromCore).map(
      (type) => `export function read${type.name}(input: ByteReader): ${type.name} {\n  ${part("readTs", type)}\n}`,
    ),
  ];
}

function cppFor({ includes, toCore, fromCore }) {
  return [
    NOTICE,
    "#pragma once\n// NOLINTBEGIN",
    ...["message_fields.h", ...includes].map((file) => `#include "${file}"`),
    "namespace myxo::messages {",
    ...namedTypesIn([...toCore, ...fromCore]).map((type) => part("checkCpp", type)),
    ...namedTypesIn(toCore).map(
      (type) => `inline void read(ByteReader& input, ${type.cppName}& to) {\n  ${part("readCpp", type)}\n}`,
    ),
    ...namedTypesIn(fromCore).map(
      (type) => `inline void write(Writer& out, const ${type.cppName}& from) {\n  ${part("writeCpp", type)}\n}`,
    ),
    "template <typename Message>\nMessage take(ByteReader& input) {\n  Message message;\n  read(input, message);\n  return message;\n}",
    "template <typename Message>\nMessage decode(std::string_view bytes) {\n  ByteReader input(bytes);\n  return take<Message>(input);\n}",
    "}\n// NOLINTEND",
  ];
}

const write = (file, parts) => writeFileSync(file, `${parts.filter(Boolean).join("\n")}\n`);

for (const [name, table] of Object.entries({ engine: ENGINE, tools: TOOLS })) {
  write(path.join(process.argv[2], `${name}_messages.h`), cppFor(table));
  write(path.join(import.meta.dirname, `../../wasm/engine/${name}-messages.generated.ts`), typeScriptFor(table));
}
