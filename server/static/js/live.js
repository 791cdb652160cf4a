// Keeps a page in step with its table, through lost Wi-Fi, locked screens and restarts.

import { here, news, request } from "./api.js";
import { $ } from "./dom.js";

const CHECK_EVERY_MS = 1500;
const QUIET_FOR_MS = 12000; // scripts cannot see heartbeats, so a quiet stream is tested by asking

export function follow(onState) {
  let stream, current;
  let heard = 0;

  function take(state, mayBeOlder) {
    heard = performance.now();
    $("#offline").hidden = true;
    if (mayBeOlder && current && state.version <= current.version) return;
    $("#unsaved").hidden = state.saving;
    const before = current;
    onState((current = state), before);
  }

  function connect() {
    stream?.close();
    stream = new EventSource(`${here}/events`);
    stream.addEventListener("state", ({ data }) => take(JSON.parse(data), false));
    stream.onerror = () => stream.close();
  }

  async function check() {
    const broken = stream.readyState === EventSource.CLOSED;
    if (!document.hidden && (broken || performance.now() - heard > QUIET_FOR_MS)) {
      try {
        const state = await request("GET", here, null, { using: null, timeout: 4000 });
        if (broken || state.version !== current?.version) connect();
        take(state, !broken);
      } catch (error) {
        if (error.status === 404) location.reload();
        $("#offline").hidden = false;
        stream.close();
      }
    }
    setTimeout(check, CHECK_EVERY_MS);
  }

  news.addEventListener("answer", ({ detail }) => take(detail, true));
  // A browser allows six connections to a host, so a hidden page gives its stream back.
  document.addEventListener("visibilitychange", () => (document.hidden ? stream.close() : connect()));
  connect();
  setTimeout(check, CHECK_EVERY_MS);
}
