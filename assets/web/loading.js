// Downloads Pyodide and the game, and unpacks the game where Python will find it.
"use strict";

const SITE = document.body.dataset;
const RUNTIME = new URL(SITE.runtime, location.href).href;
const GAME_FOLDER = "/arena";
const TYPES = { wasm: "application/wasm", mjs: "text/javascript" };
const OPENINGS = { wasm: "\0asm", zip: "PK" }; // Some networks and hosts answer with a page of their own.
// Python runs this before its own imports, and compiling source takes most of the start. zipimport
// compiles each module of the standard library twice. The game turns the collector on again.
const SITE_CUSTOMIZE = `
import functools, gc, zipimport
gc.disable()
zipimport._compile_source = functools.lru_cache(1)(zipimport._compile_source)
`;
const plainFetch = fetch.bind(window);

// File hosts disagree on the types of .wasm and .mjs files, and a browser refuses a wrong one.
async function fetchFile(address, options, onBytes) {
  const url = new URL(address, location.href);
  try {
    const response = await plainFetch(url, options);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const kind = url.pathname.split(".").pop();
    const chunks = [];
    await response.body.pipeTo(new WritableStream({
      write(chunk) {
        chunks.push(chunk);
        onBytes(chunk.length);
      },
    }));
    const file = new Blob(chunks, { type: TYPES[kind] });
    const opening = await file.slice(0, 4).text();
    if (!opening.startsWith(OPENINGS[kind] ?? "")) throw new Error("the server sent another kind of file");
    return file;
  } catch (error) {
    throw new Error(`${url.origin}${url.pathname} could not be fetched (${error.message}).`);
  }
}

async function fetchArchive(name) {
  return (await fetch(`arena/${name}.zip?${SITE.stamp}`)).arrayBuffer();
}

async function importModule(name) {
  return import(URL.createObjectURL(await (await fetch(RUNTIME + name)).blob()));
}

// Pyodide reports no progress, and waits for ever after a failed download or a failed compile. So the
// two functions that it calls for those are watched.
function loadGame(onProgress) {
  return new Promise((resolve, reject) => {
    let bytes = 0;
    const instantiate = WebAssembly.instantiateStreaming;
    const giveUp = (error) => {
      reject(error);
      throw error;
    };
    window.fetch = (address, options) =>
      fetchFile(address, options, (more) => onProgress((bytes += more))).then((file) => new Response(file), giveUp);
    WebAssembly.instantiateStreaming = (...given) =>
      instantiate(...given).catch((error) => giveUp(new Error(`Pyodide is damaged, or this browser is too old (${error.message}).`)));
    startPython().then(resolve, reject);
  });
}

async function startPython() {
  const archive = fetchArchive("game");
  const [loader, core] = ["pyodide.mjs", "pyodide.asm.mjs"].map(importModule);
  const pyodide = await (await loader).loadPyodide({
    indexURL: RUNTIME,
    packageBaseUrl: RUNTIME,
    createPyodideModule: async (settings) => (await core).default(settings),
    packages: SITE.packages.split(" "),
    fsInit(files, { sitePackages }) {
      files.mkdirTree(sitePackages);
      files.writeFile(`${sitePackages}/sitecustomize.py`, SITE_CUSTOMIZE);
    },
    env: { ADAPTIVE_ARENA_HOME: USER_FOLDER, PYTHONDONTWRITEBYTECODE: "1", PYDANTIC_DISABLE_PLUGINS: "1" },
  });
  // Pyodide's documentation of SDL asks for these two.
  pyodide._api._skip_unwind_fatal_error = true;
  pyodide.canvas.setCanvas2D(document.getElementById("canvas"));
  pyodide.unpackArchive(await archive, "zip", { extractDir: GAME_FOLDER });
  pyodide.pyimport("sys").path.insert(0, GAME_FOLDER);
  return pyodide;
}

// What the game asks for later, by the names in game/ui/platform.py.
const PARTS = {
  async models(pyodide) {
    pyodide.unpackArchive(await fetchArchive("models"), "zip", { extractDir: GAME_FOLDER });
  },

  async pillow(pyodide) {
    if (!pyodide.lockfile.packages.pillow) {
      throw new Error("A GIF needs Pillow, which this site lacks. Save the replay's file instead.");
    }
    if (!(await pyodide.loadPackage("pillow")).length) throw new Error("Pillow could not be fetched.");
  },
};
