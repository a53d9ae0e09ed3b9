// Links as QR codes.

import { request } from "./api.js";
import { svg } from "./dom.js";

/** The empty border that a reader needs, in modules. */
const QUIET_ZONE = 4;

/** A host that every device takes for itself. */
export const LOOPBACK = /^((.+\.)?localhost\.?|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/** @param {string[]} rows of 0 and 1 */
function drawn(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}Z`),
  );
  const [corner, size] = [-QUIET_ZONE, rows.length + 2 * QUIET_ZONE];
  return svg(
    "svg",
    { class: "qr", viewBox: `${corner} ${corner} ${size} ${size}`, role: "img", "aria-label": "The link as a QR code" },
    svg("path", { d: runs.join("") }),
  );
}

/** @param {string[]} texts */
export async function qrCodes(texts) {
  /** @type {{codes: {rows: string[]}[]}} */
  const { codes } = await request("POST", "/qr", { body: { texts } });
  return codes.map(({ rows }) => drawn(rows));
}
