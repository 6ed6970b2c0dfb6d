// The types that a field of a message can have. Each gives its TypeScript type, and the code that reads and writes it in
// each language. That code has a ByteReader called `input` or a ByteWriter called `out`.

const scalar = (ts, method, readCpp, writeCpp) => ({
  ts,
  readTs: `input.${method}()`,
  writeTs: (from) => `out.${method}(${from});`,
  readCpp,
  writeCpp,
});

export const flag = scalar(
  "boolean",
  "flag",
  (to) => `${to} = input.u8<bool>();`,
  (from) => `out.u8(${from});`,
);
export const u32 = scalar(
  "number",
  "u32",
  (to) => `${to} = input.u32();`,
  (from) => `out.u32(${from});`,
);
export const f64 = scalar(
  "number",
  "f64",
  (to) => `${to} = input.f64();`,
  (from) => `out.f64(static_cast<double>(${from}));`,
);
export const text = scalar(
  "string",
  "text",
  (to) => `${to} = input.text();`,
  (from) => `out.text(${from});`,
);
export const bytes = scalar("Uint8Array", "sized", text.readCpp, text.writeCpp);
/** A whole number or Infinity, cut down to what its member can hold. */
export const count = { ...f64, readCpp: (to) => `readCount(input, ${to});` };
/** A number whose 64 bits the core takes as they are. */
export const bits = { ...f64, readCpp: (to) => `${to} = input.u64();` };

/** A type that `reader`, a function of wasm/engine/field-readers.ts, makes of another's bytes. */
export const custom = (type, ts, reader) => ({ ...type, ts, readTs: `${reader}(input)` });
/** Text whose key is left out if it is empty. */
export const nonEmpty = { ...text, readTs: "(input.text() || undefined)", isOmittable: true };

/** The C++ member, where its name is not the field's. */
export const member = (path, type) => ({ ...type, path });
export const computed = (expression, type) => ({ ...type, expression });

const ifPresent = (type, none) => ({
  ts: `${type.ts} | ${none}`,
  parts: [type],
  readTs: `(input.flag() ? ${type.readTs} : ${none})`,
  writeTs: (from) => `out.flag(${from} !== ${none}); if (${from} !== ${none}) { ${type.writeTs(from)} }`,
  readCpp: (to) => `if (input.u8<bool>()) { ${to}.emplace(); ${type.readCpp(`(*${to})`)} }`,
  writeCpp: (from) => `out.u8(static_cast<bool>(${from})); if (${from}) { ${type.writeCpp(`(*${from})`)} }`,
});

export const nullable = (type) => ifPresent(type, "null");
/** Its key stays, which is quicker to make than `optional`'s missing one. */
export const maybe = (type) => ifPresent(type, "undefined");
export const optional = (type) => ({ ...maybe(type), isOmittable: true });

export const list = (type) => ({
  ts: `${type.ts}[]`,
  parts: [type],
  readTs: `readList(input, () => ${type.readTs})`,
  writeTs: (from) => `out.u32(${from}.length); for (const item of ${from}) { ${type.writeTs("item")} }`,
  readCpp: (to) => `${to}.resize(input.u32()); for (auto& item : ${to}) { ${type.readCpp("item")} }`,
  writeCpp: (from) => `out.u32(${from}.size()); for (const auto& item : ${from}) { ${type.writeCpp("item")} }`,
});

export const textMap = {
  ts: "Record<string, string>",
  writeTs: (from) =>
    `out.u32(Object.keys(${from}).length); for (const part of Object.entries(${from}).flat()) out.text(part);`,
  readCpp: (to) =>
    `for (uint32_t left = input.u32(); left > 0; --left) { const std::string key(input.text()); ${to}[key] = input.text(); }`,
};

/** `cppName` is the C++ type. Without its scope it names the TypeScript one. */
function named(kind, cppName, more) {
  const name = cppName.split("::").at(-1);
  return {
    ...{ kind, cppName, name, ts: name },
    readTs: `read${name}(input)`,
    writeTs: (from) => `write${name}(out, ${from});`,
    readCpp: (to) => `read(input, ${to});`,
    writeCpp: (from) => `write(out, ${from});`,
    ...more,
  };
}

export const record = (cppName, fields) => named("record", cppName, { fields, parts: Object.values(fields) });
/** With a capital, each name is the C++ enumerator, and the build checks its number. */
export const enumeration = (cppName, names) => named("enumeration", cppName, { names });
/** A `std::variant` of these records, in this order. In TypeScript each has its key as its `type`. */
export const union = (cppName, cases) => named("union", cppName, { cases, parts: Object.values(cases) });
