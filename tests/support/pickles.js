// Writes the few kinds of pickle that a Planetoid set has, as Python 2 did.
const text = (content) => Buffer.from(content, "latin1");
const join = (...parts) => Buffer.concat(parts.flat().map((part) => (typeof part === "string" ? text(part) : part)));
const int32 = (value) => Buffer.from(Int32Array.of(value).buffer);
const integer = (value) => join("J", int32(value));
const string = (bytes) => join("T", int32(bytes.length), bytes);
const tuple = (...items) => join("(", items, "t");
const global = (module, name) => `c${module}\n${name}\n`;
const pickle = (...parts) => join("\x80\x02", parts, ".");

function array(numbers, shape = [numbers.length]) {
  const code = numbers instanceof Int32Array ? "i4" : "f4";
  const type = join(global("numpy", "dtype"), tuple(string(code)), "R", tuple(integer(3), string("<")), "b");
  const empty = join(global("numpy.core.multiarray", "_reconstruct"), tuple(global("numpy", "ndarray")), "R");
  return join(
    empty,
    tuple(integer(1), tuple(...shape.map(integer)), type, "\x89", string(Buffer.from(numbers.buffer))),
    "b",
  );
}

export const densePickle = (rows) => pickle(array(Int32Array.from(rows.flat()), [rows.length, rows[0].length]));

export function sparsePickle(rows) {
  const columns = rows.map((row) => [...row.keys()].filter((column) => row[column] !== 0));
  const starts = [0, ...columns.map((_, row) => columns.slice(0, row + 1).flat().length)];
  const fields = {
    _shape: tuple(integer(rows.length), integer(rows[0].length)),
    indptr: array(Int32Array.from(starts)),
    indices: array(Int32Array.from(columns.flat())),
    data: array(Float32Array.from(rows.flat().filter(Boolean))),
  };
  const state = Object.entries(fields).flatMap(([name, value]) => [string(name), value]);
  return pickle(global("scipy.sparse.csr", "csr_matrix"), ")\x81}(", join(state), "ub");
}

export function graphPickle(neighbours) {
  const items = neighbours.flatMap((list, node) => [integer(node), join("](", list.map(integer), "e")]);
  return pickle(global("collections", "defaultdict"), tuple(global("__builtin__", "list")), "R(", join(items), "u");
}

export const callPickle = (module, name, argument) => pickle(global(module, name), tuple(string(argument)), "R");
