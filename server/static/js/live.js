// Keeps a page in step with its table, through lost Wi-Fi, locked screens and restarts.

import { here, request } from "./api.js";
import { $ } from "./dom.js";

const CHECK_EVERY_MS = 1500;
const SILENT_FOR_MS = 13000; // the box pings every ten seconds
const listeners = [];
let stream, current, heard;

// Tells of "ranking": it may have changed, at any table.
export const records = new EventTarget();

// The state that the page shows.
export const shown = () => current;

function take(state) {
  const before = current;
  current = state;
  $("#unsaved").hidden = state.saving;
  listeners.forEach((listener) => listener(state, before));
}

// A command's answer may have been overtaken by the stream.
export const takeAnswer = (state) => current && state.version > current.version && take(state);

function takeWhole(state) {
  $("#offline").hidden = true;
  take(state);
  records.dispatchEvent(new Event("ranking"));
}

const HANDLERS = {
  state: takeWhole,
  camera: (camera) => take({ ...current, camera }),
  ranking: () => records.dispatchEvent(new Event("ranking")),
  ping: () => {},
};

function connect() {
  if (stream) stream.close();
  heard = performance.now();
  stream = new EventSource(`${here}/events?split=1`);
  stream.onerror = ({ target }) => target.close();
  for (const [kind, handle] of Object.entries(HANDLERS)) {
    stream.addEventListener(kind, ({ data }) => {
      heard = performance.now();
      handle(JSON.parse(data));
    });
  }
}

// Asking tells a lost network from a removed table, and serves a page that is refused a stream.
async function check() {
  if (!document.hidden && (stream.readyState === EventSource.CLOSED || performance.now() - heard > SILENT_FOR_MS)) {
    stream.close();
    try {
      const state = await request("GET", here, null, { using: null, timeout: 4000 });
      connect();
      takeWhole(state);
    } catch (error) {
      if (error.status === 404) location.reload();
      $("#offline").hidden = false;
    }
  }
  setTimeout(check, CHECK_EVERY_MS);
}

// Calls back with each new state and the one before it.
export function follow(onState) {
  listeners.push(onState);
  if (stream) return;
  // A browser allows six connections to a host, so a hidden page gives its stream back.
  document.addEventListener("visibilitychange", () => (document.hidden ? stream.close() : connect()));
  connect();
  setTimeout(check, CHECK_EVERY_MS);
}
