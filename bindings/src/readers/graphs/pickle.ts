// Reads the arrays, sparse matrices and dictionaries in a Python pickle. A pickle names functions to call: here each
// allowed name stands for an inert record of its arguments, and any other is refused.
import { BufferReader, Parser } from "pickleparser";
import { invalidData, isTriplelabError, messageOf } from "../../errors.js";
import { requireAtMost } from "./limits.js";
import { isInRange } from "./numbers.js";
import { quoted } from "./reading.js";

export interface Matrix {
  height: number;
  width: number;
  /** Calls `visit` with the entries of a row, by rising column. Zeros may be among them. */
  forEachIn(row: number, visit: (column: number, value: number) => void): void;
}

class Pickled {
  state: unknown;

  constructor(
    readonly kind: string,
    readonly args: unknown[],
  ) {}

  __setstate__(state: unknown): void {
    this.state = state;
  }
}

/** Python 2 keeps an array's bytes in a string, which the parser would decode as Windows-1252. */
class Latin1Reader extends BufferReader {
  override string(size: number, encoding: "ascii" | "utf-8"): string {
    if (encoding === "utf-8") return super.string(size, encoding);
    const bytes = this.bytes(size);
    let text = "";
    for (let start = 0; start < size; start += 8192)
      text += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + 8192));
    return text;
  }
}

const allowed =
  /^(numpy\.(ndarray|dtype|matrix|(_?core\.(multiarray\.(_reconstruct|scalar)|numeric\._frombuffer)))|scipy\.sparse\.(_?csr\.)?csr_(matrix|array)|collections\.(defaultdict|OrderedDict)|(__builtin__|builtins)\.(list|object|bytes)|copy_?reg\._reconstructor|_codecs\.encode)$/;

function standInFor(module: string, name: string) {
  if (!allowed.test(`${module}.${name}`)) {
    invalidData(
      `The pickle asks for ${quoted(`${module}.${name}`)}, which is no part of a Planetoid file. Nothing was run.`,
    );
  }
  // Not an arrow function, since the parser may call it with new.
  return function standIn(...args: unknown[]) {
    if (name === "encode") return args[0];
    if (name === "bytes") return "";
    return /dict$/i.test(name) ? new Map() : new Pickled(name, args);
  };
}

export function unpickle(bytes: Uint8Array): unknown {
  try {
    return new Parser({ nameResolver: { resolve: standInFor }, unpicklingTypeOfDictionary: "Map" }).read(
      new Latin1Reader(bytes),
    );
  } catch (error) {
    if (isTriplelabError(error)) throw error;
    return invalidData(`This is not a pickle, or it is damaged or cut short (${messageOf(error)})`);
  }
}

const notAMatrix = (): never =>
  invalidData("This is not a NumPy array or a SciPy CSR matrix of numbers, or it is damaged.");

const arrayTypes = new Map<unknown, new (buffer: ArrayBuffer) => ArrayLike<number | bigint>>(
  Object.entries({
    b1: Uint8Array,
    i1: Int8Array,
    u1: Uint8Array,
    i2: Int16Array,
    u2: Uint16Array,
    i4: Int32Array,
    u4: Uint32Array,
    i8: BigInt64Array,
    u8: BigUint64Array,
    f4: Float32Array,
    f8: Float64Array,
  }),
);

function numbersIn(type: unknown, raw: unknown): ArrayLike<number> {
  const Numbers = type instanceof Pickled && Object(type.state)[1] !== ">" && arrayTypes.get(type.args[0]);
  if (!Numbers || !(typeof raw === "string" || raw instanceof Uint8Array)) return notAMatrix();
  const bytes = new Uint8Array(raw.length);
  if (typeof raw === "string") for (let i = 0; i < raw.length; i++) bytes[i] = raw.charCodeAt(i);
  else bytes.set(raw);
  if (bytes.length % Object(Numbers).BYTES_PER_ELEMENT !== 0) notAMatrix();
  const numbers = new Numbers(bytes.buffer);
  return typeof numbers[0] === "bigint" ? Float64Array.from(numbers, Number) : (numbers as ArrayLike<number>);
}

/** A Python integer, or one of NumPy's. */
export function integerIn(value: unknown): unknown {
  return value instanceof Pickled && value.kind === "scalar" ? numbersIn(value.args[0], value.args[1])[0] : value;
}

function arrayIn(value: unknown) {
  if (!(value instanceof Pickled)) return notAMatrix();
  const [buffer, bufferType, bufferShape, order] = value.args;
  const [, shape, type, isByColumn, raw] = Array.isArray(value.state)
    ? value.state
    : [1, bufferShape, bufferType, order === "F", buffer];
  return { shape, isByColumn, numbers: numbersIn(type, raw) };
}

function sizeOf(shape: unknown): { height: number; width: number } {
  const sizes = Array.isArray(shape) ? shape.map(integerIn) : [];
  if (sizes.length !== 2 || !sizes.every((size) => Number.isInteger(size) && (size as number) >= 0)) notAMatrix();
  const [height, width] = sizes as [number, number];
  requireAtMost(height, "nodes");
  requireAtMost(width, "attribute values");
  return { height, width };
}

function requireFinite(numbers: ArrayLike<number>): void {
  for (let i = 0; i < numbers.length; i++)
    if (!isInRange(numbers[i] as number))
      invalidData(`The matrix holds ${numbers[i]}, where a number of ordinary size belongs.`);
}

function sparseMatrix(fields: Map<unknown, unknown>): Matrix {
  const { height, width } = sizeOf(fields.get("_shape") ?? fields.get("shape"));
  const numbersOf = (name: string) => arrayIn(fields.get(name)).numbers;
  const [starts, columns, values] = [
    Array.from(numbersOf("indptr")),
    Array.from(numbersOf("indices")),
    numbersOf("data"),
  ];
  const rises = starts.every(
    (start, i) => Number.isInteger(start) && start >= (starts[i - 1] ?? 0) && start <= columns.length,
  );
  const fits = columns.every((column) => Number.isInteger(column) && column >= 0 && column < width);
  if (starts.length !== height + 1 || values.length !== columns.length || !rises || !fits) notAMatrix();
  requireFinite(values);
  const forEachIn: Matrix["forEachIn"] = (row, visit) => {
    // SciPy lets entries come in any order, and adds up repeated ones.
    const sums = new Map<number, number>();
    for (let i = starts[row] as number; i < (starts[row + 1] as number); i++)
      sums.set(columns[i] as number, (sums.get(columns[i] as number) ?? 0) + (values[i] as number));
    for (const column of Int32Array.from(sums.keys()).sort()) visit(column, sums.get(column) as number);
  };
  return { height, width, forEachIn };
}

export function matrixIn(value: unknown): Matrix {
  if (value instanceof Pickled && value.state instanceof Map) return sparseMatrix(value.state);
  const { shape, isByColumn, numbers } = arrayIn(value);
  const { height, width } = sizeOf(shape);
  if (numbers.length !== height * width) notAMatrix();
  requireFinite(numbers);
  const forEachIn: Matrix["forEachIn"] = (row, visit) => {
    for (let column = 0; column < width; column++)
      visit(column, numbers[isByColumn ? column * height + row : row * width + column] as number);
  };
  return { height, width, forEachIn };
}
