// Installing, and updates. A new version waits until the last tab is closed, or the player asks for it.

import { button, h, PRIMARY } from "../dom.js";
import { complain } from "../notices.js";

const STATES = {
  loading: "Being kept for use without a network…",
  ready: "Ready to work without a network. Your games stay in this browser.",
  failed: "It could not be kept for use without a network. The next visit tries again.",
  unable: "Here it needs a network to start. To work without, it needs https and a browser that lets it save.",
};

/** Both are shown on the first page only, so never in a game. */
export function offlineBars() {
  const state = h("p", {}, STATES.loading);
  const footer = h("footer", { class: "site-bar offline" }, state);
  const update = h("aside", { class: "site-bar update", hidden: true }, h("p", {}, "A new version is ready."));
  /** @param {keyof typeof STATES} name */
  const say = (name) => (state.textContent = STATES[name]);

  addEventListener("beforeinstallprompt", (/** @type {any} */ offer) => {
    offer.preventDefault();
    const install = button("Install", () => offer.prompt().finally(() => install.remove()));
    footer.replaceChildren(state, install);
  });
  // In a plain tab, Firefox would ask the player about this.
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist().catch(() => {});

  /** @param {ServiceWorkerRegistration} registration */
  function watch(registration) {
    const look = () => {
      const { active, waiting, installing } = registration;
      say(active ? "ready" : waiting || installing ? "loading" : "failed");
      update.hidden = !(active && waiting);
      for (const worker of [installing, waiting]) worker?.addEventListener("statechange", lookSoon);
    };
    // A registration learns of a worker's new state after the worker does.
    const lookSoon = () => setTimeout(look, 100);
    registration.addEventListener("updatefound", look);
    update.append(button("Update", () => takeUpdate(registration), PRIMARY));
    // An installed page may stay open for weeks.
    document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
    look();
  }

  const register = async () => watch(await navigator.serviceWorker.register("service-worker.js"));
  return { footer, update, start: () => register().catch(() => say("unable")) };
}

/** @param {ServiceWorkerRegistration} registration */
function takeUpdate({ waiting }) {
  if (!waiting) return location.reload();
  navigator.serviceWorker.onmessage = () =>
    complain("close cardsharp’s other tabs first: a game may be going on there");
  waiting.onstatechange = () => waiting.state === "activated" && location.reload();
  waiting.postMessage("take over");
}
