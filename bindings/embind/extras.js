// Runs inside Emscripten's script, on every thread. Until the engine's second file has loaded, each of its
// functions is a placeholder, named after its place in the table. The first call of any loads them all.
/* global getWasmImports: writable, readBinary, wasmExports, wasmTable, UTF8ToString, _extrasAddress */
const importsWithoutPlaceholders = getWasmImports;

function loadExtras() {
  const address = UTF8ToString(_extrasAddress());
  let module;
  try {
    module = new WebAssembly.Module(readBinary(address));
  } catch (error) {
    throw Object.assign(new Error(`This feature needs ${address}, which did not load (${error.message}).`), {
      name: "TriplelabError",
      code: "download",
    });
  }
  new WebAssembly.Instance(module, { primary: wasmExports });
}

function placeholder(_, slot) {
  return (...args) => {
    loadExtras();
    return wasmTable.get(Number(slot))(...args);
  };
}

getWasmImports = () => ({ ...importsWithoutPlaceholders(), placeholder: new Proxy({}, { get: placeholder }) });
