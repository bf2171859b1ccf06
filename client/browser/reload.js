// Reloads wait for the server. In an outage, a reload would replace the table with the browser's error page.

import { addressOf } from "./address.js";
import { connection } from "./server.js";

const RETRY_MS = 2000;

/** Reloads as soon as the server can be reached. @param {AbortSignal | null} signal Calls the reload off. */
export async function reloadWhenReachable(signal = null) {
  // The ping is answered after every unsent request. A stopping server still answers pings but serves no pages, so the
  // page is asked for too.
  await connection.request("ping", {}, { signal });
  while (!(await isServed())) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  if (!signal?.aborted) location.reload();
}

/**
 * The status is checked because a proxy answers with an error page while the server is down. The service worker takes
 * this request as its cue to keep the newest page.
 */
async function isServed() {
  const reply = await fetch(addressOf("/"), { method: "HEAD", cache: "no-store" }).catch(() => null);
  return reply?.ok;
}
