// What this browser, or this tab, remembers. A browser may forbid that; then it lasts until the page is closed.

/** @param {() => Storage} storage */
function memory(storage) {
  /** @type {Map<string, string | null>} */
  const unsaved = new Map();
  return {
    /** @param {string} name */
    read(name) {
      try {
        return unsaved.has(name) ? (unsaved.get(name) ?? null) : storage().getItem(`cardsharp.${name}`);
      } catch {
        return null;
      }
    },

    /**
     * False if it will not outlast the page.
     * @param {string} name
     * @param {string | null} text null forgets it
     */
    write(name, text) {
      try {
        if (text === null) storage().removeItem(`cardsharp.${name}`);
        else storage().setItem(`cardsharp.${name}`, text);
        unsaved.delete(name);
        return true;
      } catch {
        unsaved.set(name, text);
        return false;
      }
    },

    /**
     * @template T
     * @param {string} name
     * @param {T} otherwise
     * @returns {T}
     */
    readJson(name, otherwise) {
      try {
        return JSON.parse(this.read(name) ?? "null") ?? otherwise;
      } catch {
        return otherwise;
      }
    },
  };
}

export const browserMemory = memory(() => localStorage);
export const tabMemory = memory(() => sessionStorage);
