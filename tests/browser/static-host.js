// A plain static host on loopback, with a built site under a sub-path. It compresses nothing and sends no special header.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const BASE = "/club/cards/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
  ".png": "image/png",
};

/**
 * `host.edit(path, content)` may hold a file back, change it, or refuse it by throwing. `host.sent` lists every answer.
 * @param {string} folder
 */
export async function startHost(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, host.url);
    const path = pathname.slice(BASE.length) || "index.html";
    const send = (status, headers, body = "") => {
      host.sent.push({ pathname, status, bytes: body.length });
      response.writeHead(status, { ...headers, "Content-Length": body.length }).end(body);
    };
    if (pathname === "/blank") return send(200, { "Content-Type": "text/html" }, '<link rel="icon" href="data:,">');
    try {
      if (!pathname.startsWith(BASE)) throw new Error("outside the site");
      const body = Buffer.from(await host.edit(path, await readFile(join(host.folder, path))));
      const ETag = `"${createHash("md5").update(body).digest("hex")}"`;
      if (request.headers["if-none-match"] === ETag) return send(304, { ETag });
      send(200, { ETag, "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }, body);
    } catch {
      send(404, {});
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const host = {
    url: `http://127.0.0.1:${server.address().port}${BASE}`,
    folder,
    edit: (_path, content) => content,
    sent: [],
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  return host;
}

/**
 * Makes requests of the site's table from a page that has the site's origin, as `startServer` does of a server.
 * @param {import("playwright-core").Page} page
 * @param {string} url the site's
 */
export const askIn = (page, url, path, body) =>
  page.evaluate(
    async ([url, path, body]) => (await import(`${url}site/table.js`)).request(body ? "POST" : "GET", path, { body }),
    [url, path.split("?")[0], body],
  );

/** What `cardsharp bench --json` gives, from one of the site's workers. */
export const benchIn = (page, url, depth) =>
  page.evaluate(
    async ([url, depth]) => {
      const { runErrand } = await import(`${url}site/workers.js`);
      return JSON.parse((await runErrand({ type: "bench", depth })).json);
    },
    [url, depth],
  );
