// Pieces and icons are put into the document once. A reference to their files would be fetched again with each use.

/** @type {Promise<unknown> | null} */
let loading = null;

/** @param {string} file */
async function load(file) {
  const text = await (await fetch(file)).text();
  const sheet = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  sheet.setAttribute("hidden", "");
  document.body.append(sheet);
}

export function loadSprites() {
  loading ??= Promise.all(["pieces.svg", "icons.svg"].map(load));
  loading.catch(() => (loading = null));
  return loading;
}
