// On a later start, sets the slow things going before any module has loaded. The build writes it into the page.

// The first forms are built with the offer of the sample dungeon, which a style hides once it is taken or dismissed.
document.documentElement.toggleAttribute("data-sample-seen", Boolean(window.local.get("sample")));

window.early = (() => {
  const { modules, ...files } = JSON.parse(document.querySelector("meta[name=files]").content);
  for (const name in files) files[name] = new URL(files[name], location.href).href;
  const { local } = window;
  const MOST_FAILURES = 5;

  async function download(url, options) {
    const response = await fetch(url, options);
    if (!response.ok) throw Object.assign(new Error(url), { status: response.status });
    return response;
  }

  // The browser keeps compiled code only for the response itself. But a host's wrong type need be no failure.
  const headers = { "Content-Type": "application/wasm" };
  const typed = (response) => response.headers.get("Content-Type") === headers["Content-Type"];
  const compile = (response) =>
    WebAssembly.compileStreaming(typed(response) ? response : new Response(response.body, { headers }));
  const inflate = ({ body }) => new Response(body.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();

  // `get` turns an address into a response.
  const begin = (get) => ({
    wasm: get(files.wasm).then(compile),
    library: get(files.library).then(inflate),
    package: get(files.package).then(inflate),
  });

  // A snapshot belongs to one build, and to one kind of device: Pyodide lays out its memory differently on an iPad.
  const device = { userAgent: navigator.userAgent, platform: navigator.platform, maxTouchPoints: navigator.maxTouchPoints };
  const identity = JSON.stringify([files.package, device]);
  const cacheName = `morale:${local.path}:${files.package.split("/").at(-2)}`;

  // A start from a snapshot counts as failed until it has answered, so that a crash is counted too.
  function record(change) {
    const kept = JSON.parse(local.get("snapshot"));
    const state = { failures: 0, ready: false, ...(kept?.identity === identity && kept), identity, ...change };
    if (change && !local.set("snapshot", JSON.stringify(state))) throw new Error("Failures cannot be counted");
    return state;
  }

  async function restore() {
    const { failures, ready } = record();
    if (!ready) return null;
    record({ failures: failures + 1, ready: false });
    const response = await caches.match(files.snapshot, { cacheName });
    if (!response) record({ failures });
    return response?.arrayBuffer();
  }

  const later = Boolean(navigator.serviceWorker?.controller);
  // On a first visit the end of the page asks for them, since the form needs the line first.
  for (const href of later ? modules : []) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  }
  const parts = later ? begin(download) : null;
  for (const part of Object.values(parts ?? {})) part.catch(() => {}); // boot.js reports it.
  return {
    files, device, download, begin, parts,
    snapshot: later ? restore().catch(() => null) : null,
    answered: () => record({ failures: 0, ready: true }),
    wanted: () => !record().ready && record().failures < MOST_FAILURES,
    async keep(bytes) {
      await (await caches.open(cacheName)).put(files.snapshot, new Response(bytes));
      record({ ready: true });
    },
    attempt: () => record({ failures: record().failures + 1 }),
  };
})();
