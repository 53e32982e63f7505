// Makes a running program of its two files.

function loadScript(blob) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: URL.createObjectURL(blob) });
    script.onload = resolve;
    script.onerror = () => reject(new Error("its script couldn’t be read"));
    document.body.append(script);
  });
}

/** The program is compressed here, since not every host would do it. */
function compile(blob) {
  const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

/** `settings` are Emscripten's. The caller calls its `main`. */
export async function instantiate(version, settings) {
  const script = new Blob([version["runtime.js"]], { type: "text/javascript" });
  const [compiled] = await Promise.all([compile(version["program.bin"]), loadScript(script)]);
  return new Promise((resolve, reject) => {
    const all = {
      ...settings,
      noInitialRun: true,
      mainScriptUrlOrBlob: script, // later threads find it even when a newer version has replaced this one
      instantiateWasm(imports, use) {
        WebAssembly.instantiate(compiled, imports).then((instance) => use(instance, compiled), reject);
      },
    };
    window.attentionLab(all).then(resolve, reject);
  });
}
