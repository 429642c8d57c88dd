// Prints the files that Pyodide has loaded, before and after it imports some modules.

import { loadPyodide } from "pyodide";

// Node would print the line that threw, which is the whole of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const { modules, folders } = JSON.parse(process.argv[2]);
const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
for (const [number, folder] of folders.entries()) {
  python.mountNodeFS(`/site${number}`, folder);
  python.runPython(`import sys; sys.path.append("/site${number}")`);
}
python.globals.set("wanted", modules);
python.runPython(`
import compression.zstd, contextlib, importlib.util, json, sys

def print_files():
    files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    print(json.dumps([file for file in files if isinstance(file, str)]))

print_files()
for name in wanted:
    with contextlib.suppress(ImportError):  # It is for another system, or is not a module.
        importlib.import_module(name)
print_files()
`);
