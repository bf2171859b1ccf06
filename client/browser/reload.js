// Loading the page again. Without the server, that would put the browser's error page in place of the table.

import { addressOf } from "./address.js";
import { connection } from "./server.js";

const RETRY_MS = 2000;

/** Reloads as soon as the server can be reached. @param {AbortSignal | null} signal Calls the reload off. */
export async function reloadWhenReachable(signal = null) {
  // The ping follows all that is still unsent. A server that is stopping answers it too, but serves no more pages.
  await connection.request("ping", {}, { signal });
  while (!(await isServed())) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  if (!signal?.aborted) location.reload();
}

/** A proxy answers for a server that is down, but not with the site's own page. */
async function isServed() {
  const reply = await fetch(addressOf("/"), { method: "HEAD", cache: "no-store" }).catch(() => null);
  return reply?.ok;
}
